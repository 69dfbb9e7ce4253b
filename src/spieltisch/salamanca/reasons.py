"""Why an action is refused. `wording` has a sentence for each."""

from enum import Enum, auto


class Reason(Enum):
    CARD_FIRST = auto()
    CARDS_ARE_DOWN = auto()
    CARD_NOT_HELD = auto()
    VALUE_PLAYED = auto()

    MUST_ACT = auto()
    ACTION_USED = auto()
    MUST_TAKE = auto()
    LAY_FIRST = auto()
    TAKE_FIRST = auto()
    NO_SUCH_SPACE = auto()
    SPACE_EMPTY = auto()
    TILE_NOT_HELD = auto()
    NO_SUCH_CELL = auto()
    CELL_TAKEN = auto()
    CLAIMS_LANDSCAPE = auto()
    NO_SQUIRE = auto()

    SALE_NEEDS_STACK = auto()
    NOT_OWNER = auto()
    NO_SALE_LEFT = auto()
    JUST_LAID = auto()

    CONDE_NEEDS_OWNER = auto()
    CONDE_ON_OWN = auto()
    CONDE_MUST_MOVE = auto()
    CONDE_PRESENT = auto()
    ESTATE_TOO_RICH = auto()

    NO_BONUS = auto()
    NO_FUNCTION = auto()
    OTHER_FUNCTION = auto()
    WRONG_TILE = auto()
    PLAGUE_PRESENT = auto()
    NO_SUCH_OPPONENT = auto()
    GIVE_FIRST = auto()
    NOTHING_DRAWN = auto()
    GIVES_DRAWN_CARD = auto()
