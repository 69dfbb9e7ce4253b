"""Valuing a position at the end of a turn: each seat's money, and what it can still expect."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import exp, log, sqrt
from operator import attrgetter

from msgspec.structs import replace

from spieltisch.salamanca.bots import features
from spieltisch.salamanca.bots.features import Fact, Time
from spieltisch.salamanca.bots.stacks import Appetite, appetite, contents
from spieltisch.salamanca.bots.survey import BUILDING_VALUE, Holding, best_free, empty_cells, survey
from spieltisch.salamanca.bots.weights import Scales
from spieltisch.salamanca.components import (
    CONDE_LIMIT,
    INCOME_THRESHOLD,
    PLAGUE_OF_CARD,
    SQUIRES,
    PlagueKind,
)
from spieltisch.salamanca.rules.rounds import all_tiles_taken, end_turn
from spieltisch.salamanca.sampling import known_state, tiles_in_pile
from spieltisch.salamanca.state import State
from spieltisch.salamanca.view import SalamancaView

# The tenths of an estate's land that a plague card threatens, by colour.
THREATS = {
    PlagueKind.POISON: (0, 5, 7),
    PlagueKind.RAT: (5, 5, 5),
    PlagueKind.LOCUST: (7, 5, 0),
    PlagueKind.RUIN: (0, 0, 0),
}
_BY_VALUE = attrgetter("value")


def position(view: SalamancaView) -> State:
    """What the view shows, with the unseen tiles as the pile: an evaluator only counts them."""
    return replace(known_state(view), pile=tuple(sorted(tiles_in_pile(view).elements())))


class Evaluator:
    """For the ways in which one turn can end. They share the display, the pile and the order."""

    def __init__(self, state: State, scales: Scales) -> None:
        seats, spaces = len(state.squires), len(state.display)
        self.scales = scales
        self.ends_game = all_tiles_taken(state)
        self.stacks = [contents(stack) for stack in state.display if stack]
        self.waiting = state.order[state.turn + 1 :]
        if state.closing:
            self.waiting = self.waiting[: len(self.stacks)]
        self.leader = state.order[-1].seat if state.order else None
        rounds = len(state.pile) // spaces
        spare = 0 if rounds or state.closing else max(len(self.stacks) - len(self.waiting), 0)
        due = [card.seat for card in self.waiting]
        self.waits = [seat in due for seat in range(seats)]
        self.times = [
            Time(
                rounds * spaces // seats + due.count(seat),
                rounds + 1 + bool(spare),
                spare,
                state.options.final_scoring == "full",
            )
            for seat in range(seats)
        ]
        self.supply = _supply(state.pile, state.display)
        self.threats = [self._threats(seat) for seat in range(seats)]
        self.spread = 1.5 + 1.5 * sqrt(rounds * spaces / seats)

    def _threats(self, seat: int) -> tuple[int, ...]:
        plagues = [
            THREATS[PLAGUE_OF_CARD[card.value]]
            for card in self.waiting
            if card.seat != seat and card.value in PLAGUE_OF_CARD
        ]
        return tuple(map(max, zip(*plagues, strict=True))) or (0, 0, 0)

    def totals(self, state: State) -> list[float]:
        """The final scores to expect, but for an amount that is the same for all."""
        if self.ends_game:
            return list(end_turn(state, [])[0].money)
        weigh = self.scales.__getitem__
        return [
            sum(map(weigh, facts), money)
            for money, facts in zip(state.money, self.facts(state), strict=True)
        ]

    def lead(self, totals: Sequence[float], seat: int) -> float:
        return lead(totals, seat, self.spread)

    def card_worth(self, seat: int, value: int) -> float:
        return self.scales[features.card, self.times[seat], value]

    def card_facts(self, state: State, seat: int) -> list[Fact]:
        """Of the hand that the seat will have in the next round."""
        seats = len(state.hands)
        passed = [card.value for card in state.played if (card.seat + 1) % seats == seat]
        return [(features.card, self.times[seat], card) for card in (*state.hands[seat], *passed)]

    def facts(self, state: State) -> list[list[Fact]]:
        """By seat. The hands are left out, since a turn seldom changes them."""
        districts, empty = survey(state), empty_cells(state.board)
        owned: list[list[Holding]] = [[] for _seat in state.squires]
        for district in districts:
            for holding in district.holdings:
                owned[holding.seat].append(holding)
        sites = [best_free(district.sites, empty) for district in districts]
        coming = self._buildings_to_come(sites)
        facts: list[list[Fact]] = [
            [(features.squires, time, SQUIRES - len(owned[seat]), *coming, seat == self.leader)]
            for seat, time in enumerate(self.times)
        ]
        for seat, holdings in enumerate(owned):
            if holdings:
                self._add_estates(facts, state, seat, holdings, empty)
        stacks = self.stacks.copy()
        for card in self.waiting:
            time = self.times[card.seat]
            wants = appetite(state, card.seat, owned, sites, empty, time)
            facts[card.seat].append(_turn(wants, stacks, time, card.value))
        return facts

    def _buildings_to_come(self, sites: list[int]) -> tuple[int, int]:
        """How many there are, and their mean worth on these sites."""
        buildings = worth = 0
        for colour, (_land, count) in enumerate(self.supply):
            buildings += count
            worth += count * (BUILDING_VALUE[colour] + sites[colour])
        return buildings, worth // (buildings or 1)

    def _add_estates(
        self, facts: list[list[Fact]], state: State, seat: int, holdings: list[Holding], empty: int
    ) -> None:
        time, own, options = self.times[seat], facts[seat], state.options
        with_building = options.income_basis == "estate"
        incomes = []
        holdings.sort(key=_BY_VALUE, reverse=True)
        for rank, estate in enumerate(holdings):
            land, suppressed, supply = estate.land, estate.suppressed, self.supply[estate.colour]
            threat = self.threats[seat][estate.colour] * land // 10
            room = min((estate.reach & empty).bit_count(), 4)
            has_conde = estate.cell in state.condes
            will_sell = rank < time.turns or time.final_scoring
            own.append((features.sale, time, rank, estate.building, land, threat, self.waits[seat]))
            if will_sell:
                own.append(
                    (
                        features.prospects, time, supply, land, suppressed, estate.fertile,
                        estate.contested, estate.contacts, estate.rivals, estate.twins, room,
                        min((estate.border & empty).bit_count(), 3),
                        best_free(estate.bridges, empty), not estate.building,
                        estate.value <= CONDE_LIMIT and not has_conde, has_conde,
                    )
                )  # fmt: skip
            surplus = (estate.value if with_building else land) - INCOME_THRESHOLD
            income = (supply[0], surplus, surplus + suppressed, room > 0, threat > 0)
            incomes.append((surplus, income))
            if has_conde:
                facts[state.condes.index(estate.cell)] += (
                    (features.conde, time, supply[0], land, suppressed, room > 0, will_sell),
                    (features.income, time, *income, "conde income"),
                )
        incomes.sort(reverse=True)
        further = "more income" if options.income_count == "per_estate" else "spare income"
        for (_surplus, income), kind in zip(incomes, ("income", further, further), strict=False):
            own.append((features.income, time, *income, kind))


def lead(totals: Sequence[float], seat: int, spread: float) -> float:
    """How far the seat is ahead. A rival counts for more the likelier it is to win."""
    rivals = [*totals[:seat], *totals[seat + 1 :]]
    best = max(rivals)
    closeness = sum([exp((total - best) / spread) for total in rivals]) / len(rivals)
    return totals[seat] - best - spread * log(closeness)


def _turn(
    wants: Appetite, stacks: list[tuple[tuple[int, int], ...]], time: Time, card: int
) -> Fact:
    """The seat takes the stack that suits it best out of `stacks`."""
    building = land = 0
    if stacks:
        _gain, building, land, stack = max([(*wants.gain(stack), stack) for stack in stacks])
        stacks.remove(stack)
    return (features.turn, time, building, land, wants.conde, card in PLAGUE_OF_CARD)


@lru_cache(256)
def _supply(pile: tuple[str, ...], display: tuple[tuple[str, ...], ...]) -> list[tuple[int, int]]:
    """By colour, the land value and the number of buildings that are still to be laid."""
    land, buildings = [0, 0, 0], [0, 0, 0]
    for colour, value in chain(contents(pile), *map(contents, display)):
        land[colour] += value
        buildings[colour] += not value
    return list(zip(land, buildings, strict=True))
