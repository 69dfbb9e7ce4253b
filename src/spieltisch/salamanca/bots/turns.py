"""The good ways to play the rest of a turn, each valued where it ends."""

from collections.abc import Sequence
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Done, Lay, Plague, Sell, Swap, Take
from spieltisch.salamanca.bots import places
from spieltisch.salamanca.bots.survey import COLOUR, cells_of
from spieltisch.salamanca.bots.valuation import Evaluator
from spieltisch.salamanca.bots.weights import Scales
from spieltisch.salamanca.components import (
    BUILDINGS,
    CELL_NUMBERS,
    CELLS,
    PLAGUE_OF_CARD,
    SWAP_CARD,
    TILES,
)
from spieltisch.salamanca.rules import conde, laying, selling
from spieltisch.salamanca.rules.turns import has_bonus
from spieltisch.salamanca.state import Stage, State


class Plan(msgspec.Struct, frozen=True):
    actions: tuple[Action, ...]
    state: State
    """After the actions, but before the turn passes on."""
    totals: list[float]
    lead: float
    windfall: float = 0.0
    """The part of `lead` that is expected of a swap, which `state` does not show."""

    @property
    def first(self) -> Action:
        return self.actions[0] if self.actions else Done()


by_lead = attrgetter("lead")
_LAYING_ORDER = {
    name: (not tile.is_building, -tile.value, name) for name, tile in TILES.items()
}  # land can then be put beside the new building


class Planner:
    """`width` is how many cells it tries for each tile."""

    def __init__(self, scales: Scales, width: int) -> None:
        self.scales = scales
        self.width = width

    def plans(self, state: State) -> list[Plan]:
        """For the seat to act, best first."""
        if state.stage is not Stage.ACTION:
            return self._with_bonus(self.finishes(state))
        plans = [plan for take in laying.takes(state) for plan in self.after(state, take)]
        if not state.closing:
            evaluator = Evaluator(state, self.scales)
            plans += [self.play(evaluator, state, move) for move in conde.placements(state)]
            plans += self.functions(evaluator, state)
        return self._with_bonus(plans)

    def _with_bonus(self, plans: list[Plan]) -> list[Plan]:
        plans.sort(key=by_lead, reverse=True)
        for plan in plans[: self.width]:
            if plan.state.stage is Stage.FINISH and has_bonus(plan.state):
                uses = self.functions(Evaluator(plan.state, self.scales), plan.state)
                plans += [replace(use, actions=plan.actions + use.actions) for use in uses]
        return sorted(plans, key=by_lead, reverse=True)

    def after(self, state: State, action: Action) -> list[Plan]:
        plans = self.finishes(step(state, action))
        return [replace(plan, actions=(action, *plan.actions)) for plan in plans]

    def finishes(self, state: State) -> list[Plan]:
        """The ways to lay what is held, with no sale and with each likely one."""
        evaluator = Evaluator(state, self.scales)
        tiles = sorted(state.held, key=_LAYING_ORDER.__getitem__)
        plans = self._lay(evaluator, state, (), tiles)
        for cell in self._sales(evaluator, state):
            sale, colour = Sell(CELLS[cell]), COLOUR[state.board.tiles[cell]]
            first = [tile for tile in tiles if COLOUR[tile] == colour and tile not in BUILDINGS]
            rest = [tile for tile in tiles if tile not in first]
            plans += self._lay(evaluator, state, (), [*first, sale, *rest])
            if first and self.width > 3:  # fertile land, above all, may be better kept
                plans += self._lay(evaluator, state, (), [sale, *tiles])
        return plans

    def _sales(self, evaluator: Evaluator, state: State) -> list[int]:
        cells = cells_of(state.sellable)
        if len(cells) < 2 or self.width > 3 or not state.held:
            return cells
        return [max(cells, key=lambda cell: self.play(evaluator, state, Sell(CELLS[cell])).lead)]

    def _lay(
        self,
        evaluator: Evaluator,
        state: State,
        done: tuple[Action, ...],
        steps: Sequence[str | Sell],
    ) -> list[Plan]:
        """Each tile goes to its best cell, and the last to each cell that is tried."""
        if not steps:
            return [self._valued(evaluator, state, done)]
        first, *rest = steps
        if isinstance(first, Sell):
            return self._lay(evaluator, step(state, first), (*done, first), rest)
        claim = first in BUILDINGS and state.free_squires(state.seat) > 0
        lays = [
            Lay(first, CELLS[cell], claim)
            for cell in places.for_tile(state, first, claim, self.width)
        ]
        # Land that is laid for a sale is judged by that sale.
        sale = [later for later in rest if isinstance(later, Sell)]
        plans = [self._lay(evaluator, step(state, lay), (*done, lay), sale)[0] for lay in lays]
        if rest == sale:
            return plans
        best = lays[plans.index(max(plans, key=by_lead))]
        return self._lay(evaluator, step(state, best), (*done, best), rest)

    def functions(self, evaluator: Evaluator, state: State) -> list[Plan]:
        if state.card in PLAGUE_OF_CARD:
            cells = places.for_plague(state, self.width)
            return [self.play(evaluator, state, Plague(CELLS[cell])) for cell in cells]
        if state.card == SWAP_CARD:
            others = (seat for seat in range(len(state.hands)) if seat != state.seat)
            return [self.play(evaluator, state, Swap(seat)) for seat in others]
        return []

    def play(self, evaluator: Evaluator, state: State, action: Action) -> Plan:
        """The plan of that one action."""
        plan = self._valued(evaluator, step(state, action), (action,))
        if not isinstance(action, Swap):
            return plan
        gain, totals = _swap_gain(evaluator, state, action.opponent), plan.totals.copy()
        totals[state.seat] += gain
        totals[action.opponent] -= gain
        lead = evaluator.lead(totals, state.seat)
        return replace(plan, totals=totals, lead=lead, windfall=lead - plan.lead)

    def _valued(self, evaluator: Evaluator, state: State, actions: tuple[Action, ...]) -> Plan:
        totals = evaluator.totals(state)
        return Plan(actions, state, totals, evaluator.lead(totals, state.seat))


def step(state: State, action: Action) -> State:
    """The action's effect, without the end of the turn that may follow by itself."""
    match action:
        case Lay():
            return laying.lay(state, action)[0]
        case Sell():
            return selling.sell(state, action)[0]
        case Take():
            return laying.take(state, action)[0]
        case Conde():
            return conde.place(state, action)[0]
        case Plague(cell):
            board = state.board.with_plague(PLAGUE_OF_CARD[state.card], CELL_NUMBERS[cell])
            return replace(state, board=board)
    return state


def _swap_gain(evaluator: Evaluator, state: State, opponent: int) -> float:
    """A hand that is not known is taken for as good as the deck."""
    seat, deck = state.seat, state.options.deck(len(state.hands))
    theirs = [evaluator.card_worth(seat, card) for card in state.hands[opponent] or deck]
    worst = min(evaluator.card_worth(seat, card) for card in state.hands[seat] or deck)
    return sum(theirs) / len(theirs) - worst
