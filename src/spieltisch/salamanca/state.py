"""A position, secrets included."""

from enum import StrEnum

import msgspec

from spieltisch.core.values import Value
from spieltisch.salamanca.board import Board, Cells
from spieltisch.salamanca.components import SQUIRES
from spieltisch.salamanca.options import SalamancaOptions


class Stage(StrEnum):
    """What the seat to act is deciding."""

    CARD = "card"  # S20
    ACTION = "action"  # S23
    LAY = "lay"  # S27
    FINISH = "finish"  # only an optional sale or bonus is left
    GIVE = "give"  # S38
    OVER = "over"


class PlayedCard(Value, frozen=True):
    seat: int
    value: int


class State(msgspec.Struct, frozen=True, kw_only=True):
    options: SalamancaOptions
    board: Board
    squires: tuple[Cells, ...]
    """The buildings that each seat owns."""
    condes: tuple[int | None, ...]
    display: tuple[tuple[str, ...], ...]
    """The stack on each space, bottom first."""
    removed: tuple[str, ...] = ()

    round: int = 0
    closing: bool = False
    leader: int
    played: tuple[PlayedCard, ...] = ()
    """This round's cards, as they were played."""
    order: tuple[PlayedCard, ...] = ()
    """The same in turn order, once all are down."""
    turn: int = 0
    """An index into `order`."""

    stage: Stage = Stage.CARD
    to_act: int | None
    held: tuple[str, ...] = ()
    """Taken and not yet laid."""
    sellable: Cells = 0
    """What may still be sold in this turn (S30)."""
    swapping_with: int | None = None

    # The secrets.
    drawn: int | None = None
    """The card drawn in a swap, which joins the hand once another is given (S38)."""
    hands: tuple[tuple[int, ...], ...]
    """Each sorted."""
    money: tuple[int, ...]
    pile: tuple[str, ...]
    draws: tuple[int, ...]

    @property
    def seat(self) -> int:
        """The seat to act, in a game that is not over."""
        assert self.to_act is not None
        return self.to_act

    @property
    def card(self) -> int:
        """The card that gives the current turn."""
        return self.order[self.turn].value

    def owner(self, cell: int) -> int | None:
        for seat, owned in enumerate(self.squires):
            if owned >> cell & 1:
                return seat
        return None

    def conde_on(self, cell: int) -> int | None:
        """The seat whose conde stands there."""
        return self.condes.index(cell) if cell in self.condes else None

    def free_squires(self, seat: int) -> int:
        return SQUIRES - self.squires[seat].bit_count()
