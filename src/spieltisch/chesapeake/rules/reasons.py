"""Why a move is refused. `wording` has the sentence for each."""

import reprlib
from enum import Enum, auto

from spieltisch.core.refusals import Refusal, refuse


class Why(Enum):
    UNKNOWN_CORPORATION = auto()
    UNKNOWN_PRIVATE = auto()
    UNKNOWN_TRAIN = auto()
    NO_OFFER = auto()

    NOT_IN_AUCTION = auto()
    PRIVATE_SOLD = auto()
    BID_ON_OFFER = auto()
    NOT_ON_OFFER = auto()
    CONTEST_FIRST = auto()
    WRONG_PRICE = auto()
    BID_STEP = auto()
    BID_TOO_LOW = auto()
    FREE_CASH = auto()
    PAR_FIRST = auto()

    NOT_IN_STOCK_ROUND = auto()
    NOT_A_PAR = auto()
    ALREADY_STARTED = auto()
    NOT_STARTED = auto()
    ALREADY_BOUGHT = auto()
    SOLD_THIS_ROUND = auto()
    IPO_EMPTY = auto()
    POOL_EMPTY = auto()
    NOT_A_SOURCE = auto()
    PLAYER_CASH = auto()
    HOLDING_LIMIT = auto()
    CERTIFICATE_LIMIT = auto()
    ABOVE_CERTIFICATE_LIMIT = auto()
    ABOVE_HOLDING_LIMIT = auto()
    FIRST_STOCK_ROUND = auto()
    NO_SHARES = auto()
    TOO_FEW_SHARES = auto()
    POOL_LIMIT = auto()
    NO_SUCCESSOR = auto()

    NOT_IN_OPERATING_ROUND = auto()
    WRONG_STEP = auto()
    MUST_RUN = auto()
    MUST_DECLARE = auto()
    TILE_ALREADY_LAID = auto()
    HEX_BLOCKED = auto()
    TREASURY = auto()
    NO_MARKER = auto()

    NO_POWER = auto()
    POWER_NOT_OWNED = auto()
    POWER_GONE = auto()
    POWER_HEXES = auto()
    POWER_TILES = auto()
    TILES_MUST_JOIN = auto()
    SECOND_TILE_FIRST = auto()
    FREE_STATION_FIRST = auto()
    NO_FREE_STATION = auto()
    PRIVATES_NOT_FOR_SALE = auto()
    CV_NOT_FOR_SALE = auto()
    NO_PLAYER_OWNS = auto()
    PRIVATE_PRICE = auto()

    TRAIN_NOT_ON_SALE = auto()
    NOT_DISCARDED = auto()
    NO_SUCH_TRAIN = auto()
    OWN_TRAIN = auto()
    TRAIN_LIMIT = auto()
    TRAIN_PRICE = auto()
    AT_LEAST_A_DOLLAR = auto()
    NO_TRADE_IN = auto()
    DISCARD_FIRST = auto()
    NO_DISCARD_DUE = auto()

    MUST_BUY_TRAIN = auto()
    ONLY_CHEAPEST = auto()
    SHORTFALL = auto()
    ABOVE_FACE_VALUE = auto()
    KEEPS_TOO_MUCH = auto()
    NO_EMERGENCY = auto()
    NO_SHORTFALL = auto()
    SALE_TOO_LARGE = auto()
    KEEP_PRESIDENCY = auto()
    CAN_RAISE_IT = auto()

    ANSWER_FIRST = auto()
    OFFER_MORE = auto()


def unknown(rule: str, reason: Why, name: object) -> Refusal:
    """The name is not ours, so it is quoted and cut short."""
    return refuse(rule, reason, name=reprlib.repr(name))
