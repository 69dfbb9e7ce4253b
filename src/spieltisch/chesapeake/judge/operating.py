"""The search in an operating round: the ways to end the corporation's turn, judged at its end."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import (
    BuyPrivate,
    BuyTrain,
    DeclareBankruptcy,
    Decline,
    Pass,
    Pay,
    SellShares,
    Withhold,
)
from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.judge.building.site import Site
from spieltisch.chesapeake.judge.building.track import Effort
from spieltisch.chesapeake.judge.earnings import earnings
from spieltisch.chesapeake.judge.habits import building
from spieltisch.chesapeake.judge.habits.emergency import way_out
from spieltisch.chesapeake.judge.network import Nets
from spieltisch.chesapeake.judge.trials import Trial, trial
from spieltisch.chesapeake.rules import emergency, phases, privates, trains
from spieltisch.chesapeake.rules.transition import Transition
from spieltisch.chesapeake.state import BANK, OperatingRound, State
from spieltisch.core.values import Action

DEPTH = 5
"""The most purchases and sales that are planned ahead."""
HOPELESS = 0.03
"""A purchase that costs this share of a score is not followed by more."""
TOLL = 0.003
"""The share of a score that withholding or moving a train must gain, against the nets' noise."""
QUICK = Effort(lays_ahead=2, tried=3, side_effects=0)


class _Node(NamedTuple):
    line: int
    actions: tuple[Action, ...]
    state: State
    toll: float


class Turn:
    """One decision in a corporation's turn."""

    def __init__(self, nets: Nets, appraisal: Appraisal, state: State, toll: float = TOLL) -> None:
        assert state.to_act is not None and isinstance(state.round, OperatingRound)
        self.nets, self.appraisal, self.state, self.seat = nets, appraisal, state, state.to_act
        self.president, self._toll = state.operating.seat, toll
        self._id = _turn_id(state)

    def is_on(self, state: State) -> bool:
        return _turn_id(state) == self._id

    def building_trials(self, site: Site, rated: building.Rated) -> list[Trial]:
        """The nets see what a board earns, and the survey adds where its track could lead."""
        scale = site.weights.trust * max(0.2, site.stake(site.corporation))
        scale /= self.appraisal.mean_score
        trials, top = self.trials([[action] for _, action in rated]), rated[0][0]
        return [
            trial(self.appraisal, self.seat, *each[:3], bonus=scale * (worth - top))
            for each, (worth, _) in zip(trials, rated, strict=True)
        ]

    def trials(
        self,
        lines: Sequence[Sequence[Action]],
        depth: int = DEPTH,
        blur: Callable[[], float] | None = None,
    ) -> list[Trial]:
        """For each line of actions, the end of the turn that suits its president best."""
        nodes = []
        for number, line in enumerate(lines):
            node = _Node(number, (), self.state, 0)
            for action in line:
                node = self._after(node, action)
            node = self._through_run(node)
            if self.is_on(node.state) and node.state.turn.step == "dividend":
                nodes += [self._after(node, Pay()), self._after(node, Withhold())]
            else:
                nodes.append(node)
        best: dict[int, tuple[float, Trial]] = {}
        seen = set[object]()
        for level in range(depth + 1):
            ends = [ended(node.state, self._id) for node in nodes]
            standings = self.nets.standings([_counted(end) for end in ends])
            standings[..., self.president] -= [n.toll + (blur() if blur else 0) for n in nodes]
            gains = self.appraisal.margins(standings, self.president).mean(0).tolist()
            margins = gains
            if self.seat != self.president:
                margins = self.appraisal.margins(standings, self.seat).mean(0).tolist()
            for n, node in enumerate(nodes):
                if node.line not in best or gains[n] > best[node.line][0] + 1e-6:
                    found = Trial(node.actions, [ends[n]], standings[:, n : n + 1], margins[n])
                    best[node.line] = gains[n], found
            if level == depth:
                break
            leaders = self._leaders(nodes, gains, best) if level else nodes
            nodes = [child for node in leaders for child in self._children(node, seen)]
            if not nodes:
                break
        return [best[number][1] for number in range(len(lines))]

    def _leaders(
        self, nodes: Sequence[_Node], gains: Sequence[float], best: dict[int, tuple[float, Trial]]
    ) -> Iterator[_Node]:
        """Of each line, a node that has improved it, and its best purchase from the bank."""
        taken = set[tuple[int, bool]]()
        for gain, node in sorted(zip(gains, nodes, strict=True), key=lambda each: -each[0]):
            last = node.actions[-1]
            kind = node.line, isinstance(last, BuyTrain) and last.source == BANK
            is_promising = gain >= best[node.line][0] - HOPELESS * kind[1] - 1e-6
            if kind not in taken and is_promising:
                taken.add(kind)
                yield node

    def _children(self, node: _Node, seen: set[object]) -> Iterator[_Node]:
        if self.is_on(node.state):
            for action in purchases(node.state):
                key = node.line, tuple(sorted(map(hash, (*node.actions, action))))
                if key not in seen:
                    seen.add(key)
                    yield self._after(node, action)

    def _after(self, node: _Node, action: Action) -> _Node:
        is_move = isinstance(action, BuyTrain) and action.source in node.state.corporations
        toll = node.toll + self._toll * (is_move or isinstance(action, Withhold))
        state = rules.apply_unchecked(node.state, action)[0]
        return _Node(node.line, (*node.actions, action), discarded(state), toll)

    def _through_run(self, node: _Node) -> _Node:
        """Habit builds, and the estimate stands in for the run."""
        while self.is_on(state := node.state) and building.is_building(state):
            site = Site(state, self.appraisal.rounds)
            node = self._after(
                node, building.options(site, rules.legal_actions(state), QUICK)[0][1]
            )
        return node._replace(state=_ran(state)) if self.is_on(state) else node


def _ran(state: State) -> State:
    if state.turn.step != "run":
        return state
    corporation, t = state.operating, Transition(state)
    revenue = earnings(state.board, corporation.id, state.phase).of(corporation.trains)
    t.update_turn(step="dividend", revenue=revenue)
    return t.state


def ended(state: State, turn: object) -> State:
    """After that turn, in which the revenue is paid and nothing bought but what must be."""
    while _turn_id(state) == turn:
        state = _ran(state)
        action: Action = Pay() if state.turn.step == "dividend" else Pass()
        if state.offer:
            action = Decline()
        elif emergency.must_buy(state):
            action = way_out(state)
        state = discarded(rules.apply_unchecked(state, action)[0])
    return state


def _counted(state: State) -> State:
    """The game's last round is played out, since counting beats a guess."""
    while isinstance(now := state.round, OperatingRound) and (
        state.market_topped or (state.bank_broken and now.number == now.length)
    ):
        state = ended(state, _turn_id(state))
    return state


def settled(state: State) -> State:
    """The start of this turn or the next, whichever is nearer."""
    is_early = state.turn.step in ("track", "station", "run")
    return state if is_early else ended(state, _turn_id(state))


def _turn_id(state: State) -> object:
    now = state.round
    return isinstance(now, OperatingRound) and (now.set, now.number, now.turn.corporation)


def discarded(state: State) -> State:
    """Everyone above the limit gives up their shortest trains."""
    while state.discarding:
        state = rules.apply_unchecked(state, phases.discards(state)[0])[0]
    return state


def purchases(state: State) -> list[Action]:
    """What is worth a thought after the dividend, short of asking another player."""
    buyer, found = state.operating, list[Action]()
    if state.turn.step == "trains":
        from_bank = trains.bank_trains(state) + trains.trade_ins(state)
        found += [train for train in from_bank if not trains.purchase_refusal(state, train)]
        if not trains.at_limit(state):
            found += _from_sisters(state)
        if emergency.must_buy(state) and emergency.shortfall(state) > 0:
            found += [SellShares(*sale) for sale in emergency.largest_sales(state).items()]
            if not emergency.bankruptcy_refusal(state):
                found.append(DeclareBankruptcy())
    for private in privates.affordable(state):
        if state.privates[private] == buyer.seat:
            prices = privates.price_range(state, private)
            keeping = buyer.treasury - phases.cheapest_price(state)
            found += [BuyPrivate(private, p) for p in {prices[-1], keeping} if p in prices]
    return found


def _from_sisters(state: State) -> Iterator[BuyTrain]:
    """For $1, for the whole treasury, or for what lets the seller buy the next train."""
    buyer, next_price = state.operating, state.edition.train[state.new_trains[0]].price
    for seller in state.corporations.values():
        if seller.president == buyer.president and seller is not buyer:
            for train in dict.fromkeys(seller.trains):
                if prices := trains.price_range(state, train, seller.id):
                    enough = next_price - seller.treasury
                    wanted = {prices[0], buyer.treasury, min(enough, buyer.treasury)}
                    yield from (
                        BuyTrain(train, p, seller.id) for p in sorted(wanted) if p in prices
                    )
