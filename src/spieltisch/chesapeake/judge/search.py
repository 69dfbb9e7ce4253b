"""One decision, of whatever kind, and the trials of the actions that are worth a thought."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import LayTile, Pass, Pay, PlaceStation, Withhold
from spieltisch.chesapeake.events import CorporationStarted, ShareBought, StockRoundStarted
from spieltisch.chesapeake.judge import offers
from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.judge.building.site import Site
from spieltisch.chesapeake.judge.building.stations import station_worth
from spieltisch.chesapeake.judge.building.track import Effort, Survey
from spieltisch.chesapeake.judge.habits import building
from spieltisch.chesapeake.judge.network import Nets
from spieltisch.chesapeake.judge.operating import QUICK, TOLL, Turn, discarded, purchases
from spieltisch.chesapeake.judge.trading import Market, Plan
from spieltisch.chesapeake.judge.trials import Trial, best_of_each, trial
from spieltisch.chesapeake.rules import dividends, emergency, track
from spieltisch.chesapeake.state import OperatingRound
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.values import Action

FUTURES = 8
"""For the best plans of a stock round, at an effort of 1."""
FRESH = 10_000
"""The first of the futures that no search uses."""
THOROUGH = Effort(lays_ahead=4, tried=8, side_effects=5)


class Decision:
    def __init__(
        self, nets: Nets, view: ChesapeakeView, effort: float = 1, caution: float = 1
    ) -> None:
        """`caution` multiplies what a move must gain over the plain one."""
        assert view.to_act is not None
        self.nets, self.view, self.effort, self.caution = nets, view, effort, caution
        self.state, self.seat = view.state, view.to_act
        self.appraisal = Appraisal(nets, self.state)

    def search(self, also: Sequence[Action] = ()) -> list[Trial]:
        """The best first."""
        if self.state.discarding:
            return best_of_each(self._discards())
        if isinstance(self.state.round, OperatingRound):
            return best_of_each(self._operate(also))
        market, count = self.market(), self._futures()
        plans = market.plans()
        field = market.race(plans, count)
        for action in set(also) - {plan.actions[0] for plan in field}:
            field.append(self._plan_for(market, plans, action))
        return best_of_each(market.trials(field, range(count)))

    def compare(self, actions: Sequence[Action]) -> list[Trial]:
        """In a stock round, with the plan that suits each in the search, but in fresh futures."""
        if self.state.discarding or isinstance(self.state.round, OperatingRound):
            found = {each.actions[0]: each for each in self.search(actions)}
            return [found[action] for action in actions]
        market = self.market()
        plans = market.plans()
        chosen = [self._plan_for(market, plans, action) for action in actions]
        return self._afresh(market, chosen)

    def on_its_own(self, trade: Action) -> Trial:
        """In the futures of `compare`, with no corporation started after it."""
        market = self.market()
        return self._afresh(market, [Plan((trade,), replace(market.style, may_start=False))])[0]

    def _afresh(self, market: Market, plans: Sequence[Plan]) -> list[Trial]:
        market.caution = 0  # nothing is being picked, so there is no luck to guard against
        return market.trials(plans, range(FRESH, FRESH + 2 * max(FUTURES, self._futures())))

    def _futures(self) -> int:
        """A multiple of the number of nets, or one."""
        nets = len(self.nets.members)
        return max(1, int(FUTURES * self.effort) // nets * nets)

    def market(self) -> Market:
        events = takewhile(lambda e: type(e) is not StockRoundStarted, reversed(self.view.events))
        bought = [e for e in events if isinstance(e, ShareBought | CorporationStarted)]
        own = sorted({event.corporation for event in bought if event.seat == self.seat})
        return Market(self.nets, self.appraisal, self.state, own, self.caution)

    def _plan_for(self, market: Market, plans: Sequence[Plan], action: Action) -> Plan:
        fitting = [plan for plan in plans if plan.actions[0] == action] or market.plans_for(action)
        margins = [each.margin for each in market.trials(fitting, range(self._futures()))]
        return fitting[margins.index(max(margins))]

    def _discards(self) -> list[Trial]:
        actions = rules.legal_actions(self.state)
        if isinstance(self.state.round, OperatingRound):
            return Turn(self.nets, self.appraisal, self.state).trials([[a] for a in actions])
        ends = [discarded(rules.apply_unchecked(self.state, action)[0]) for action in actions]
        return [
            trial(self.appraisal, self.seat, (action,), [end], self.nets.standings([end]))
            for action, end in zip(actions, ends, strict=True)
        ]

    def _operate(self, also: Sequence[Action]) -> list[Trial]:
        state, turn = self.state, Turn(self.nets, self.appraisal, self.state, self.caution * TOLL)
        if state.offer:
            return offers.answers(turn, state.offer)
        deals = {action: offer for action in also if (offer := offers.offer_in(state, action))}
        also = [action for action in also if action not in deals]
        if building.is_building(state):
            trials = self._build(turn, also)
        else:
            firsts = self._after_building()
            trials = turn.trials([[action] for action in dict.fromkeys([*firsts, *also])])
            if state.turn.step in ("trains", "privates") and self.effort >= 1:
                best = max(trials[: len(firsts)], key=lambda each: each.margin)
                trials += offers.worth_making(turn, best, self.view.events)
        return trials + [offers.offered(turn, *deal) for deal in deals.items()]

    def _after_building(self) -> list[Action]:
        if self.state.turn.step == "run":
            return [dividends.best(self.state)]
        if self.state.turn.step == "dividend":
            return [Pay(), Withhold()]
        return ([] if emergency.must_buy(self.state) else [Pass()]) + purchases(self.state)

    def _build(self, turn: Turn, also: Sequence[Action]) -> list[Trial]:
        state, legal = self.state, rules.legal_actions(self.state)
        effort = THOROUGH if self.effort >= 1 else QUICK
        site = Site(state, self.appraisal.rounds)
        options = building.options(
            site, legal, effort._replace(tried=effort.tried * max(1, int(self.effort)))
        )
        top = options[0][0]
        rated = options[: max(2, round(4 * self.effort))]
        if private := building.private_for_its_tiles(state, legal):
            rated.insert(0, (top, private))
        known = {action: worth for worth, action in (*options, *rated)}
        for action in dict.fromkeys(also):
            if all(action != other for _, other in rated):
                worth = known[action] if action in known else _worth(site, action, effort, top)
                rated.append((worth, action))
        return turn.building_trials(site, rated)


def _worth(site: Site, action: Action, effort: Effort, top: float) -> float:
    """What does not use up the step gives nothing away."""
    if isinstance(action, LayTile) and action.private not in track.PAIRS:
        survey = Survey(site, effort.lays_ahead)
        return survey.worth(action) + (survey.side_effects(action) if effort.side_effects else 0)
    if isinstance(action, PlaceStation):
        return station_worth(site, (action.hex, action.stop), bool(effort.side_effects))
    return top
