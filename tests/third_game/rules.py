"""Each seat holds three secret cards of 1 to 9. A trick's highest card wins its sum and leads.

T1: a seat plays a card that it holds.
"""

from enum import Enum, auto

from msgspec.structs import replace

from spieltisch.core.refusals import IllegalAction, refuse
from spieltisch.core.values import Action, Event, Options, PublicEvent, Value

CARDS = range(1, 10)
HAND_SIZE = 3


class TricksOptions(Options, frozen=True):
    lowest_wins: bool = False


class Setup(Value, frozen=True, forbid_unknown_fields=True):
    hands: tuple[tuple[int, ...], ...]


class State(Value, frozen=True):
    options: TricksOptions
    hands: tuple[tuple[int, ...], ...]
    points: tuple[int, ...]
    trick: tuple[tuple[int, int], ...] = ()
    """Each seat that has played, with its card."""
    to_act: int | None = 0


class Play(Action, frozen=True, tag="play"):
    card: int


class Dealt(Event, frozen=True, tag="dealt"):
    seat: int
    cards: tuple[int, ...]

    def seen_by(self, seat):
        return self if seat == self.seat else None


class Played(PublicEvent, frozen=True, tag="played"):
    seat: int
    card: int


class TrickWon(PublicEvent, frozen=True, tag="trick_won"):
    seat: int
    points: int


class GameEnded(PublicEvent, frozen=True, tag="game_ended"):
    pass


class Reason(Enum):
    NOT_HELD = auto()


def play(state, card):
    seat, seats = state.to_act, len(state.hands)
    if card not in state.hands[seat]:
        raise IllegalAction(refuse("T1", Reason.NOT_HELD))
    hands = tuple(tuple(held for held in hand if held != card) for hand in state.hands)
    trick, events = (*state.trick, (seat, card)), [Played(seat, card)]
    if len(trick) < seats:
        return replace(state, hands=hands, trick=trick, to_act=(seat + 1) % seats), events
    winner, _card = (min if state.options.lowest_wins else max)(trick, key=lambda each: each[1])
    won = sum(card for _seat, card in trick)
    points = tuple(had + won * (seat == winner) for seat, had in enumerate(state.points))
    state = replace(state, hands=hands, points=points, trick=(), to_act=winner)
    events.append(TrickWon(winner, won))
    return (state, events) if hands[winner] else end(state, events)


def end(state, events):
    return replace(state, to_act=None), [*events, GameEnded()]
