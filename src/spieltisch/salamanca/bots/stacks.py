"""A quick estimate of what a stack would bring a seat, without laying its tiles."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import msgspec

from spieltisch.salamanca.board import Cells
from spieltisch.salamanca.bots.features import Time
from spieltisch.salamanca.bots.survey import (
    BUILDING_VALUE,
    COLOUR,
    Holding,
    best_free,
    empty_cells,
    holdings,
    survey,
)
from spieltisch.salamanca.components import BUILDINGS, CONDE_LIMIT, SQUIRES, TILES
from spieltisch.salamanca.state import State

Contents = tuple[tuple[int, int], ...]
"""The colour and the land value of each tile. A building has none."""

BUILDING_SHARE = 0.7
"""A building ties up a squire, so it counts for less than its estate."""


@lru_cache(1024)
def contents(stack: tuple[str, ...]) -> Contents:
    return tuple((COLOUR[tile], 0 if tile in BUILDINGS else TILES[tile].value) for tile in stack)


class Appetite(msgspec.Struct):
    squires: int
    """How many buildings the seat could claim in a turn, and sell in time."""
    sites: list[int]
    """By colour, the land that a building could get."""
    takers: list[int]
    """By colour, how often the seat would be paid for a landscape."""
    conde: int
    """What the conde could gain."""

    def gain(self, stack: Contents) -> tuple[float, int, int]:
        """In all, from buildings, and from land."""
        building = land = 0
        squires = self.squires
        for colour, value in stack:
            if value:
                land += value * self.takers[colour]
            elif squires:
                building += BUILDING_VALUE[colour] + self.sites[colour]
                squires -= 1
        return BUILDING_SHARE * building + land, building, land


def appetite_now(state: State, seat: int) -> Appetite:
    """For a turn that is about to be taken."""
    districts, empty = survey(state), empty_cells(state.board)
    estates = holdings(state)
    owned = [[each for each in estates if each.seat == owner] for owner in range(len(state.hands))]
    sites = [best_free(district.sites, empty) for district in districts]
    time = Time(later_turns(state) + 1, 0, 0, state.options.final_scoring == "full")
    return appetite(state, seat, owned, sites, empty, time)


def later_turns(state: State) -> int:
    """The turns that each seat is sure of after this round."""
    return len(state.pile) // len(state.hands)


def time_is_short(state: State) -> bool:
    """Whether the seat to act would be left with an estate if it sold none in this turn."""
    owned = state.squires[state.seat].bit_count()
    return state.options.final_scoring == "none" and owned > later_turns(state)


def appetite(
    state: State,
    seat: int,
    owned: Sequence[Sequence[Holding]],
    sites: list[int],
    empty: Cells,
    time: Time,
) -> Appetite:
    sites, takers, conde = sites.copy(), [0, 0, 0], 0
    for estate in owned[seat]:
        takers[estate.colour] += bool(estate.reach & empty)
        # A building can take the place of one that has just been sold.
        sites[estate.colour] = max(sites[estate.colour], estate.land - estate.fertile)
    for estate in chain(*owned):
        if estate.cell == state.condes[seat]:
            takers[estate.colour] += bool(estate.reach & empty)
        elif (
            state.condes[seat] is None
            and estate.value <= CONDE_LIMIT
            and estate.seat != seat
            and estate.cell not in state.condes
        ):
            conde = max(conde, 2 + estate.land + estate.suppressed // 2)
    squires = min(SQUIRES - len(owned[seat]) + 1, SQUIRES)
    return Appetite(
        squires if time.final_scoring else min(squires, max(time.turns - 1, 0)),
        sites,
        takers,
        conde,
    )
