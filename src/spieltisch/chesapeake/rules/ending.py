"""The end of the game (C85, C92)."""

from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.events import GameEnded
from spieltisch.chesapeake.rules import privates
from spieltisch.chesapeake.rules.transition import Transition
from spieltisch.chesapeake.state import SHARE, Ending, GameOver, State


def share_value(state: State, seat: int) -> int:
    return sum([c.holdings[seat] * c.price for c in state.corporations.values()]) // SHARE


def private_value(state: State, seat: int) -> int:
    return sum([PRIVATES[private].face_value for private in privates.owned_by(state, seat)])


def worth(state: State) -> tuple[int, ...]:
    """By seat."""
    totals = list(state.cash)
    for corporation in state.corporations.values():
        if price := corporation.price:
            for seat, percent in enumerate(corporation.holdings):
                if percent:
                    totals[seat] += percent // SHARE * price
    for private, owner in state.privates.items():
        if isinstance(owner, int):
            totals[owner] += PRIVATES[private].face_value
    return tuple(totals)


def end(t: Transition, reason: Ending, bankrupt: int | None = None) -> None:
    t.update(round=GameOver(reason, bankrupt), to_act=None, offer=None, discarding=())
    t.emit(GameEnded(reason, worth(t.state)))
