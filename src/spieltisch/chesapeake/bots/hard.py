"""`hard` searches ahead: it plays each sensible plan to the end of the game, in many futures."""

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import (
    BuyPrivate,
    BuyTrain,
    DeclareBankruptcy,
    Pass,
    Pay,
    SellShares,
    SetPar,
    Withhold,
)
from spieltisch.chesapeake.bots.base import Legal, SoFar, allowed
from spieltisch.chesapeake.bots.building.track import Effort
from spieltisch.chesapeake.bots.emergency import is_in_house
from spieltisch.chesapeake.bots.foresight import Plan, Trial, appraised, dampened
from spieltisch.chesapeake.bots.model import shares
from spieltisch.chesapeake.bots.model.economy import POOL_SHARES, Economy
from spieltisch.chesapeake.bots.moves import trade_action
from spieltisch.chesapeake.bots.normal import Normal
from spieltisch.chesapeake.state import State, StockRound
from spieltisch.core.values import Action

HEAT = 3
"""Futures between two looks at which plans are still in the race."""
PRIOR_SPREAD = 120
"""How far one future's verdict is taken to stray, before any has been seen."""


class Hard(Normal):
    effort = Effort(lays_ahead=4, work=6000, side_effects=3)
    forecasts = 4
    work = 600
    """Rounds played in the model, for one decision."""

    def search(self, state: State, seat: int, plans: Sequence[Plan]) -> Action:
        """The first plan is the habit, and stands unless another is clearly better."""
        plans = [plan for plan in dict.fromkeys(plans) if _is_legal(state, plan)]
        if len({plan.actions[0] for plan in plans}) == 1:
            return plans[0].actions[0]
        habit, *rivals = [Trial(state, seat, plan) for plan in plans]
        futures, work = self.futures(state, 12 * HEAT), 0
        for first in range(0, len(futures), HEAT):
            work += sum(trial.run(futures[first : first + HEAT]) for trial in (habit, *rivals))
            leads = {trial: _lead(trial, habit) for trial in rivals}
            bar = max(0, *(lead - error for lead, error in leads.values()))
            rivals = [trial for trial, (lead, error) in leads.items() if lead + error > bar]
            rivals.sort(key=lambda trial: leads[trial][1] - leads[trial][0])
            del rivals[max(2, (len(rivals) + 1) // 2) :]
            settled = len(rivals) == 1 and leads[rivals[0]][0] > 3 * leads[rivals[0]][1]
            if not rivals or settled or work >= self.work:
                break
        better = rivals and leads[rivals[0]][0] > 10 + leads[rivals[0]][1]
        return (rivals[0] if better else habit).plan.actions[0]

    def bid(self, state: State, seat: int, legal: Legal) -> Action:
        habit = super().bid(state, seat, legal)
        if not isinstance(habit, SetPar):
            return habit
        return self.search(state, seat, [Plan((action,)) for action in (habit, *legal)])

    def trade(self, state: State, seat: int, legal: Legal, so_far: SoFar) -> Action:
        assert isinstance(state.round, StockRound)
        if state.round.bought or Pass() not in legal:
            return super().trade(state, seat, legal, so_far)
        economy = appraised(state, seat, self.futures(state, self.forecasts))
        economy.just_bought = so_far.bought
        plans = [Plan((self.habitual_trade(state, seat, economy, legal),))]
        if all(firm.floated for firm in economy.firms if firm.president == seat):
            quiet = self.habitual_trade(state, seat, economy, legal, may_start=False)
            if (quiet,) != plans[0].actions:
                plans.append(Plan((quiet,), may_start=False))
            if so_far.first_turn or len(plans) > 1:
                plans += _starts(economy, seat)
            last_round = economy.rounds_left == economy.left_in_set
            if state.round.number > 1 and (so_far.first_turn or last_round):
                plans += _sales(economy, seat, passing=plans[0].actions == (Pass(),))
        return self.search(state, seat, plans)

    def declare(self, state: State, seat: int) -> Action:
        habit, economy = super().declare(state, seat), Economy(state)
        has_all_it_needs = state.operating.trains[-1] == "D" or not economy.rounds_left
        if has_all_it_needs or (habit == Pay() and not _could_use(economy, state)):
            return habit
        return self.search(state, seat, [Plan((a,)) for a in (habit, Pay(), Withhold())])

    def shop(self, state: State, seat: int, legal: Legal) -> Action:
        habit = super().shop(state, seat, legal)
        if isinstance(habit, BuyPrivate | DeclareBankruptcy) or state.turn.forced_sale_price:
            return habit
        others = [
            action
            for action in legal
            if action == Pass() or (isinstance(action, BuyTrain) and is_in_house(state, action))
        ]
        others = [action for action in others if _is_sensible(state, action)]
        return self.search(state, seat, [Plan((action,)) for action in (habit, *others)])


def _lead(trial: Trial, habit: Trial) -> tuple[float, float]:
    """By how much the plan beats the habit in the same futures, and the standard error."""
    pairs = zip(trial.margins, habit.margins, strict=True)
    gaps = [dampened(one) - dampened(other) for one, other in pairs]
    mean = fmean(gaps)
    variance = (PRIOR_SPREAD**2 + sum((gap - mean) ** 2 for gap in gaps)) / len(gaps)
    return mean, sqrt(variance / len(gaps))


def _is_legal(state: State, plan: Plan) -> bool:
    for action in plan.actions:
        if not allowed(state, action):
            return False
        state = rules.apply_unchecked(state, action)[0]
    return True


def _starts(economy: Economy, seat: int) -> Iterator[Plan]:
    """The most promising corporation at a high, a middle and a low par, as far as cash goes."""
    room = economy.certificate_limit - economy.certificates(seat)
    for firm in shares.unstarted(economy)[:1] if economy.rounds_left > 2 else ():
        plans = [shares.start_plan(economy, seat, firm, p, room, True) for p in economy.tables.pars]
        possible = [plan for plan in plans if plan]
        for plan in possible[:: (len(economy.tables.pars) + 2) // 3]:
            yield Plan(tuple(trade_action(economy, trade) for trade in plan))


def _sales(economy: Economy, seat: int, passing: bool) -> Iterator[Plan]:
    """Handing over a corporation in trouble; and, with nothing left to buy, selling a rival's."""
    for firm in economy.firms:
        if firm.president == seat:
            count = shares.dump_size(economy, seat, firm) if firm.exposure else 0
        else:
            count = min(firm.held[seat], POOL_SHARES - firm.pool) if passing and firm.par else 0
        if count > 0:
            yield Plan((SellShares(firm.name, count),))


def _could_use(economy: Economy, state: State) -> bool:
    """Whether withheld revenue could go towards a train that it or a sister will need."""
    firm = economy.firm[state.turn.corporation]
    price = economy.tables.train_price[economy.stack[0]]
    return firm.cash < price <= firm.cash + state.turn.revenue or state.phase not in ("2", "3")


def _is_sensible(state: State, action: Action) -> bool:
    """A sister's train goes for $1 or for the whole treasury, and never for pocket money."""
    if not isinstance(action, BuyTrain) or action.source not in state.corporations:
        return True
    return action.price <= max(1, state.operating.treasury)
