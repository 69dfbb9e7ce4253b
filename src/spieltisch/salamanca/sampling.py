"""A position that agrees with a view, with everything unknown dealt afresh."""

from collections import Counter
from itertools import chain
from random import Random

from msgspec.structs import replace

from spieltisch.salamanca.card_history import deal_hands
from spieltisch.salamanca.components import CELL_NUMBERS, OTHER_TILES, STAR_TILES
from spieltisch.salamanca.events import Paid
from spieltisch.salamanca.rules.payments import credited
from spieltisch.salamanca.setup import deal_draws, shuffled
from spieltisch.salamanca.state import State
from spieltisch.salamanca.view import SalamancaView, board_of

_IN_GAME = [dict(Counter(OTHER_TILES + STAR_TILES * sets)) for sets in (1, 2)]
"""Without the start tiles, and with them."""


def known_state(view: SalamancaView) -> State:
    """The position as far as the view shows it: other hands, the pile and the draws are empty."""
    seats = range(len(view.players))
    squires = [0 for _ in seats]
    condes: list[int | None] = [None for _ in seats]
    for estate in view.estates:
        squires[estate.owner] |= 1 << CELL_NUMBERS[estate.cell]
        if estate.conde is not None:
            condes[estate.conde] = CELL_NUMBERS[estate.cell]
    payments = [event for event in view.events if type(event) is Paid]
    return State(
        options=view.options,
        board=board_of(view),
        squires=tuple(squires),
        condes=tuple(condes),
        display=view.display,
        removed=view.removed,
        round=view.round,
        closing=view.closing,
        leader=view.leader,
        played=view.played,
        order=view.order,
        turn=view.turn,
        stage=view.stage,
        to_act=view.to_act,
        held=view.held,
        sellable=sum(1 << CELL_NUMBERS[name] for name in view.sellable),
        swapping_with=view.swapping_with,
        drawn=view.drawn,
        hands=tuple(view.hand if view.hand and seat == view.seat else () for seat in seats),
        money=credited((0,) * len(seats), payments),
        pile=(),
        draws=(),
    )


def sample_state(view: SalamancaView, chance: Random, bounded: bool = True) -> State:
    hands, drawn = deal_hands(view, chance, bounded)
    return replace(
        known_state(view),
        hands=hands,
        drawn=drawn,
        pile=_deal_pile(view, chance),
        draws=deal_draws(chance),
    )


def tiles_in_pile(view: SalamancaView) -> Counter[str]:
    """What has not been seen yet."""
    return +Counter(copies_in_pile(view))


def copies_in_pile(view: SalamancaView) -> dict[str, int]:
    """The same for every kind, in the order of `TILES`."""
    unseen = _IN_GAME[view.options.start_tiles].copy()
    for tile in chain(view.board.values(), view.held, view.removed, *view.display):
        unseen[tile] -= 1
    return unseen


def _deal_pile(view: SalamancaView, chance: Random) -> tuple[str, ...]:
    unseen = tiles_in_pile(view)
    last = unseen & Counter(STAR_TILES)  # they lie underneath (S8)
    return shuffled(tuple((unseen - last).elements()), chance) + shuffled(
        tuple(last.elements()), chance
    )
