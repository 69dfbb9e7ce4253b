"""The good ways to play a card or the rest of a turn, each valued where it ends.

Many positions are planned side by side, so that the net gets large batches.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from spieltisch.core.values import Action
from spieltisch.salamanca.actions import (
    Conde,
    Done,
    Give,
    Lay,
    Plague,
    PlayCard,
    Sell,
    Swap,
    Take,
)
from spieltisch.salamanca.components import (
    BUILDINGS,
    CELL_NUMBERS,
    CELLS,
    PLAGUE_OF_CARD,
    TILES,
)
from spieltisch.salamanca.judge import places
from spieltisch.salamanca.judge.encoding import rank
from spieltisch.salamanca.judge.network import Network
from spieltisch.salamanca.rules import cards, conde, functions, laying, selling
from spieltisch.salamanca.rules.hands import with_card, without_card
from spieltisch.salamanca.rules.rounds import end_turn
from spieltisch.salamanca.rules.turns import has_bonus
from spieltisch.salamanca.state import Stage, State

THOROUGH = 5
"""From this width on, every sale is tried with every cell."""
SELLERS = 2
"""Below it, sales are tried with this many of the best plans."""


class Plan(msgspec.Struct, gc=False):
    seat: int
    actions: tuple[Action, ...]
    state: State
    """After the actions, but before the turn passes on."""
    lead: float = 0.0
    scores: Sequence[float] = ()
    chances: Sequence[float] = ()

    @property
    def first(self) -> Action:
        return self.actions[0] if self.actions else Done()

    def has(self, kind: type[Action]) -> bool:
        return any(isinstance(action, kind) for action in self.actions)

    def then(self, action: Action) -> "Plan":
        return Plan(self.seat, (*self.actions, action), step(self.state, action))


by_lead = attrgetter("lead")


def nothing_yet(state: State) -> Plan:
    return Plan(state.seat, (), state)


class Planner:
    """`width` is how many kinds of cell it tries for each tile."""

    def __init__(self, network: Network, width: int) -> None:
        self.network = network
        self.width = width

    def plans(self, states: Sequence[State]) -> list[list[Plan]]:
        """For the seat to act in each position, best first."""
        return self._complete([self._openings(nothing_yet(state)) for state in states])

    def plans_with(self, state: State, actions: Sequence[Action]) -> list[list[Plan]]:
        """The same for the plans that begin with each of these legal actions."""
        return self._complete([[nothing_yet(state).then(action)] for action in actions])

    def _openings(self, start: Plan) -> list[Plan]:
        state = start.state
        match state.stage:
            case Stage.CARD:
                # Of equal plans the first is chosen, and an early turn cannot hurt.
                values = sorted(cards.playable(state), key=lambda card: -rank(state.options, card))
                actions: list[Action] = [PlayCard(value) for value in values]
            case Stage.GIVE:
                actions = functions.gifts(state)
            case Stage.ACTION:
                stacks = [sorted(stack) for stack in state.display if stack]
                takes = laying.takes(state)
                actions = [take for n, take in enumerate(takes) if stacks[n] not in stacks[:n]]
                if not state.closing:
                    actions += conde.placements(state) + self._functions(state)
            case Stage.LAY if len(state.held) > 1 and self.width >= THOROUGH:
                # Each gets a beam of its own, or one cell's plans would crowd out the others.
                self.value(lays := self._lays(start))
                return _best(lays, self.width // 2)
            case _:
                return [start]
        return [start.then(action) for action in actions]

    def _complete(self, openings: list[list[Plan]]) -> list[list[Plan]]:
        """A call of the net costs as much as a dozen positions, so it waits for a choice."""
        found = [[plan for plan in plans if not plan.state.held] for plans in openings]
        for plans in found:
            plans += [sale for plan in plans for sale in _sales(plan)]
        beams = [
            (done, [plan])
            for done, plans in zip(found, openings, strict=True)
            for plan in plans
            if plan.state.held
        ]
        unsold: dict[int, tuple[list[Plan], list[Plan]]] = {}
        while beams:
            steps = [
                (done, [self._endings(lay) for plan in beam for lay in self._lays(plan)])
                for done, beam in beams
            ]
            self.value(chain(*(chain(*lays) for _done, lays in steps if len(lays) > 1)))
            beams = []
            for done, lays in steps:
                lays.sort(key=lambda endings: max(map(by_lead, endings)), reverse=True)
                best = lays[0][0]
                if best.state.held:
                    beams.append((done, [lay[0] for lay in lays[: 1 + self.width // THOROUGH]]))
                    continue
                done += chain(*lays)
                if best.state.sellable and len(lays[0]) == 1:
                    unsold.setdefault(id(done), (done, []))[1].append(best)
        self.value(chain(*(plans for _done, plans in unsold.values() if len(plans) > SELLERS)))
        for done, plans in unsold.values():
            done += [sale for plan in _best(plans, SELLERS) for sale in _sales(plan)]
        self.value(chain(*found))
        for done in found:
            done += self._bonuses(done)
        self.value(chain(*found))
        return [_best(plans) for plans in found]

    def value(self, plans: Iterable[Plan]) -> None:
        """Those that have no value yet."""
        if not (plans := [plan for plan in plans if not plan.scores]):
            return
        value = self.network.value([plan.state for plan in plans])
        # Rounding lets equal plans keep their order, whatever the arithmetic of the batch.
        rows = (value.leads.round(3).tolist(), value.scores.tolist(), value.chances.tolist())
        for plan, leads, scores, chances in zip(plans, *rows, strict=True):
            plan.lead, plan.scores, plan.chances = leads[plan.seat], scores, chances

    def _lays(self, plan: Plan) -> list[Plan]:
        """Buildings go first, so that land can join them, unless they need a sale's squire."""
        state = plan.state
        has_squire = state.free_squires(plan.seat) > 0
        tile = max(state.held, key=lambda t: ((t in BUILDINGS) == has_squire, TILES[t].value, t))
        starts = [(plan, self.width if has_squire or tile not in BUILDINGS else self.width // 2)]
        if tile in BUILDINGS and not has_squire:
            starts += [(sale, max(self.width - 2, 1)) for sale in _sales(plan)]
        elif self.width >= THOROUGH and TILES[tile].value > 1:  # a sale frees cells, and takes land
            starts += [(sale, self.width // 2) for sale in _sales(plan)]
        lays = []
        for start, count in starts:
            claim = tile in BUILDINGS and start.state.free_squires(plan.seat) > 0
            cells = places.for_tile(start.state, tile, claim, max(count, 1))
            lays += [start.then(Lay(tile, CELLS[cell], claim)) for cell in cells]
        return lays

    def _endings(self, plan: Plan) -> list[Plan]:
        """The plan, and its sales if the cell may depend on them."""
        if self.width >= THOROUGH or time_is_short(plan.state):
            return [plan, *_sales(plan)]
        return [plan]

    def _bonuses(self, plans: list[Plan]) -> list[Plan]:
        if not plans[0].state.options.last_player_bonus:
            return []
        open_ended = [
            plan
            for plan in plans
            if plan.state.stage is Stage.FINISH
            and has_bonus(plan.state)
            and not (plan.actions and isinstance(plan.actions[-1], Plague | Swap | Give | Done))
        ]
        best = _best(open_ended, (self.width + 1) // 2)
        return [plan.then(use) for plan in best for use in self._functions(plan.state)]

    def _functions(self, state: State) -> list[Action]:
        if state.card in PLAGUE_OF_CARD:
            return [Plague(CELLS[cell]) for cell in places.for_plague(state, self.width + 1)]
        return functions.uses(state)


def _best(plans: list[Plan], count: int | None = None) -> list[Plan]:
    return sorted(plans, key=by_lead, reverse=True)[:count]


def distinct(plans: Iterable[Plan]) -> list[Plan]:
    """Of those that the net cannot tell apart, the first."""
    found: dict[float, Plan] = {}
    for plan in plans:
        found.setdefault(plan.lead, plan)
    return list(found.values())


def _sales(plan: Plan) -> list[Plan]:
    return [plan.then(sale) for sale in selling.sales(plan.state)]


def time_is_short(state: State) -> bool:
    """Whether the seat to act would be left with an estate if it sold none in this turn."""
    owned = state.squires[state.seat].bit_count()
    return state.options.final_scoring == "none" and owned > len(state.pile) // len(state.hands)


def step(state: State, action: Action) -> State:
    """The action's effect, without the end of the turn that may follow by itself."""
    match action:
        case Lay():
            return laying.lay(state, action)[0]
        case PlayCard():
            return cards.play(state, action)[0]
        case Sell():
            return selling.sell(state, action)[0]
        case Take():
            return laying.take(state, action)[0]
        case Conde():
            return conde.place(state, action)[0]
        case Plague(cell):
            board = state.board.with_plague(PLAGUE_OF_CARD[state.card], CELL_NUMBERS[cell])
            state = replace(state, board=board)
        case Swap(opponent):
            state = _typical_swap(state, opponent)
        case Give(value):
            state = _exchanged(state, value)
    return replace(state, stage=Stage.FINISH, sellable=0)


def _typical_swap(state: State, opponent: int) -> State:
    """The draw is blind, so this supposes a middling card, for which the worst is given."""
    own, theirs = (
        sorted(state.hands[seat], key=lambda card: rank(state.options, card))
        for seat in (state.seat, opponent)
    )
    drawn = theirs[len(theirs) // 2]
    hands = without_card(state.hands, opponent, drawn)
    return _exchanged(replace(state, hands=hands, drawn=drawn, swapping_with=opponent), own[0])


def _exchanged(state: State, given: int) -> State:
    assert state.drawn is not None and state.swapping_with is not None
    hands = with_card(without_card(state.hands, state.seat, given), state.seat, state.drawn)
    hands = with_card(hands, state.swapping_with, given)
    return replace(state, hands=hands, drawn=None, swapping_with=None)


def passed_on(state: State) -> State:
    """The next decision after a plan's state."""
    return end_turn(state, [])[0] if state.stage is Stage.FINISH else state
