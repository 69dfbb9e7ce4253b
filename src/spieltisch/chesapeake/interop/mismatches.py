"""What can be wrong with a recorded move that the engine's own actions cannot even say."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any

from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import IllegalAction, quoted, refuse, sentence


class Mismatch(Enum):
    UNKNOWN_PLAYER = auto()
    WRONG_ENTITY = auto()
    NOT_A_PAR_CELL = auto()
    ONE_SHARE = auto()
    NOT_FOR_SALE = auto()
    LEAVES_THE_GAME = auto()
    NOT_HELD = auto()
    WRONG_PERCENT = auto()
    STAYS_PRESIDENT = auto()
    COPY_NOT_FREE = auto()
    NO_SUCH_CITY = auto()
    TRAIN_NOT_OWNED = auto()
    TRAIN_RUNS_TWICE = auto()
    WRONG_REVENUE = auto()
    TRAIN_NOT_FOR_SALE = auto()


def mismatch(rule: str | None, reason: Mismatch, name: object = None) -> IllegalAction:
    return IllegalAction(refuse(rule, reason, name=quoted(name)))


@sentence.register(Mismatch)
def _mismatch(reason: Mismatch, facts: Mapping[str, Any]) -> str:
    return {
        Mismatch.UNKNOWN_PLAYER: _("The file lists no player with the id {name}."),
        Mismatch.WRONG_ENTITY: _("That move is not one for {name} to make."),
        Mismatch.NOT_A_PAR_CELL: _("{name} is not a par cell of the market."),
        Mismatch.ONE_SHARE: _("A purchase is one 10% certificate at its usual price."),
        Mismatch.NOT_FOR_SALE: _("Certificate {name} is no share in the IPO or the pool."),
        Mismatch.LEAVES_THE_GAME: _("Certificate {name} leaves the game; another can be bought."),
        Mismatch.NOT_HELD: _("{name} are not this player's certificates of one corporation."),
        Mismatch.WRONG_PERCENT: _("The certificates do not come to {name} percent."),
        Mismatch.STAYS_PRESIDENT: _("A player who stays president keeps that certificate."),
        Mismatch.COPY_NOT_FREE: _("Tile {name} is not in the supply."),
        Mismatch.NO_SUCH_CITY: _("The city {name} is not on the map."),
        Mismatch.TRAIN_NOT_OWNED: _("The corporation does not own train {name}."),
        Mismatch.TRAIN_RUNS_TWICE: _("Train {name} can run only one route."),
        Mismatch.WRONG_REVENUE: _("The routes do not earn the revenue that the file states."),
        Mismatch.TRAIN_NOT_FOR_SALE: _("Train {name} is not for sale."),
    }[reason].format_map(facts)
