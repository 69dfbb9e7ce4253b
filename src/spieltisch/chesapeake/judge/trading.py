"""The search in the auction and in stock rounds: try a plan, and let habits end the round."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import BuyShare, Pass, SellShares, SetPar, StartCorporation
from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.judge.habits import auction
from spieltisch.chesapeake.judge.habits.shares import Style, Trader, random_style, usual_style
from spieltisch.chesapeake.judge.network import Nets
from spieltisch.chesapeake.judge.trials import Trial, trial
from spieltisch.chesapeake.rules import stock
from spieltisch.chesapeake.state import SHARE, Auction, State, StockRound
from spieltisch.core.values import Action

HABIT = 0.004
"""The share of a score by which a plan must beat the habit."""
PER_SHARE = 0.0012
"""And by this more for each share by which they end apart, since the nets' error grows so."""
DELAY = 0.02
"""And by this, if it puts off a flotation."""


class Plan(NamedTuple):
    """The mover's next actions, and how it means to play the rest of the round."""

    actions: tuple[Action, ...]
    style: Style
    toll: float = 0


class Future(NamedTuple):
    """How each seat bids and trades."""

    likings: Sequence[Mapping[str, float]]
    styles: Sequence[Style]


def future(appraisal: Appraisal, number: int) -> Future:
    chance, seats = Random(number), appraisal.state.cash
    likings = [auction.liking(chance) for _ in seats]
    return Future(likings, [random_style(appraisal, chance) for _ in seats])


def finish_round(state: State, appraisal: Appraisal, way: Future, number: int) -> State:
    """To the end of the stock round of that number."""
    while isinstance(state.round, Auction):
        assert state.to_act is not None
        bid = auction.choose(state, state.to_act, way.likings[state.to_act])
        state = rules.apply_unchecked(state, bid)[0]
    styles, passed = list(way.styles), set[int]()
    while isinstance(now := state.round, StockRound) and now.number == number:
        # Whoever has passed stays out until there is a sale, which saves time and changes little.
        seat, style = now.seat, styles[now.seat]
        action = _PASS if seat in passed else Trader(state, appraisal, style).choose()
        if isinstance(action, SellShares):
            passed.clear()
        elif isinstance(action, BuyShare) and action.corporation not in style.keep:
            styles[seat] = replace(style, keep=(*style.keep, action.corporation))
        elif isinstance(action, Pass) and not now.has_traded:
            passed.add(seat)
        state = rules.apply_unchecked(state, action)[0]
    return state


_PASS = Pass()


class Market:
    """One decision."""

    def __init__(
        self,
        nets: Nets,
        appraisal: Appraisal,
        state: State,
        bought: Collection[str],
        caution: float,
    ) -> None:
        """`bought` is the mover's purchases in this round. `caution` multiplies every toll."""
        self.caution = caution
        assert state.to_act is not None
        self.nets, self.appraisal, self.state, self.seat = nets, appraisal, state, state.to_act
        self.number = state.round.number if isinstance(state.round, StockRound) else 1
        self.style = replace(usual_style(appraisal), keep=tuple(bought))
        self._futures: dict[int, Future] = {}
        self._ends: dict[tuple[int, int], tuple[Plan, State]] = {}

    @cached_property
    def habit(self) -> Plan:
        if isinstance(self.state.round, Auction):
            return Plan((auction.choose(self.state, self.seat, {}),), self.style)
        return Plan((Trader(self.state, self.appraisal, self.style).choose(),), self.style)

    def plans(self) -> list[Plan]:
        """The habit comes first."""
        state, (habit,) = self.state, self.habit.actions
        others: list[Plan]
        if isinstance(habit, SetPar):
            others = [Plan((par,), self.style) for par in rules.legal_actions(state)]
        elif isinstance(state.round, Auction):
            bids = (*auction.sensible(state, self.seat), Pass())
            others = [Plan((bid,), self.style) for bid in bids]
        else:
            others = list(self._trades(habit))
            if Trader(state, self.appraisal, self.style).dump():  # now or never: the rival can sell
                others = [p._replace(style=replace(p.style, dump_at=inf)) for p in others]
        others = [plan for plan in others if plan != self.habit]
        return [self.habit, *[p._replace(toll=self._toll(p.actions[0])) for p in others]]

    def plans_for(self, action: Action) -> list[Plan]:
        """The ways to go on after any legal action, for one that `plans` does not begin with."""
        styles = [self.style]
        if isinstance(self.state.round, StockRound):
            styles.append(replace(self.style, may_start=False))
        return [Plan((action,), style, self._toll(action)) for style in styles]

    def _toll(self, action: Action) -> float:
        return HABIT + DELAY * (self._floating not in (None, action))

    @cached_property
    def _floating(self) -> Action | None:
        """The habit's next step towards floating a corporation of the mover's."""
        now = self.state.round
        if not isinstance(now, StockRound) or now.bought:
            return None
        return Trader(self.state, self.appraisal, self.style).floating()

    def _trades(self, habit: Action) -> Iterator[Plan]:
        state, seat = self.state, self.seat
        trader, legal = Trader(state, self.appraisal, self.style), rules.legal_actions(state)
        # Without a start in view, the habit is the same whether or not it may start.
        quiet = replace(self.style, may_start=False)
        if Trader(state, self.appraisal, quiet).choose() == habit:
            quiet = self.style
        if Pass() in legal:
            yield Plan((Pass(),), quiet)
            if habit != Pass():
                yield Plan((Pass(),), replace(quiet, is_done=True))
        for c in trader.started:
            if (buy := trader.purchase(c)) in legal:
                assert buy is not None
                style = replace(quiet, keep=(*quiet.keep, c.id))
                yield Plan((buy,), quiet if buy == habit else style)
                behind, on_sale = c.holdings[c.seat] - c.holdings[seat], c.ipo + c.pool
                if on_sale > SHARE and (behind < on_sale or not c.floated) and c.president != seat:
                    yield Plan((buy,), replace(style, focus=c.id))
            if c.id in quiet.keep or c.id in trader.sold:
                continue  # second thoughts would mostly be the nets' noise
            counts = [a.count for a in legal if type(a) is SellShares and a.corporation == c.id]
            for count in sorted({1, 2, trader.spare(c), len(counts) - 1, len(counts)} & {*counts}):
                yield Plan((SellShares(c.id, count),), quiet)
        if not trader.round.bought and self.appraisal.rounds > 2:
            yield from self._starts(trader)

    def _starts(self, trader: Trader) -> Iterator[Plan]:
        state, pars = self.state, list(self.state.edition.market.pars)
        if trader.unfloated or stock.must_sell(state, self.seat, trader.held):
            return
        for name in self.appraisal.promising:
            c = state.corporations[name]
            for par in sorted({*pars[::2], pars[1], pars[-1]}) if not c.par else ():
                trades = trader.start(c, par, own_too=True)
                if not trades and par == pars[-1] and self.number <= 2:  # the others may help
                    trades = [StartCorporation(name, par)]
                if trades and _is_legal(state, trades):
                    yield Plan(tuple(trades), replace(self.style, may_start=False))

    def trials(self, plans: Sequence[Plan], futures: Sequence[int]) -> list[Trial]:
        ends = [[self._end(plan, number) for number in futures] for plan in plans]
        standings = self.nets.standings([end for each in ends for end in each])
        trials = []
        for plan, each, found in zip(plans, ends, np.split(standings, len(plans), 1), strict=True):
            toll = 0.0
            if self.caution:  # otherwise the habit need not be played out
                usual = [self._end(self.habit, number) for number in futures]
                toll = self.caution * (plan.toll + PER_SHARE * shares_apart(usual, each, self.seat))
            trials.append(trial(self.appraisal, self.seat, plan.actions, each, found, -toll))
        return trials

    def _end(self, plan: Plan, number: int) -> State:
        if (id(plan), number) not in self._ends:
            if number not in self._futures:
                self._futures[number] = future(self.appraisal, number)
            way = self._futures[number]
            likings, styles = list(way.likings), list(way.styles)
            likings[self.seat], styles[self.seat] = {}, plan.style
            state = self.state
            for action in plan.actions:
                state = rules.apply_unchecked(state, action)[0]
            end = finish_round(state, self.appraisal, Future(likings, styles), self.number)
            self._ends[id(plan), number] = plan, end
        return self._ends[id(plan), number][1]

    def race(self, plans: Sequence[Plan], futures: int) -> list[Plan]:
        """Those worth trying in that many futures. Each heat doubles them and halves the field."""
        field, count = list(plans), 1
        while count < futures:
            margins = [each.margin for each in self.trials(field, range(count))]
            ranks = sorted(range(len(field)), key=lambda n: -margins[n])
            kept = ranks[: max(3, min(len(ranks) // 2, 2 * futures // count))]
            rival = [n for n in ranks if field[n].actions[0] != field[ranks[0]].actions[0]][:1]
            field, count = [field[n] for n in sorted({0, *kept, *rival})], 2 * count
        return field


def shares_apart(ends: Sequence[State], others: Sequence[State], seat: int) -> float:
    """By how many the seat's holdings differ, in the mean of the futures."""
    percent = sum(
        abs(c.holdings[seat] - other.corporations[c.id].holdings[seat])
        for end, other in zip(ends, others, strict=True)
        for c in end.corporations.values()
    )
    return percent / SHARE / len(ends)


def _is_legal(state: State, actions: Sequence[Action]) -> bool:
    seat = state.to_act
    for action in actions[:-1]:
        if state.to_act != seat or rules.refusal(state, action):
            return False
        state = rules.apply_unchecked(state, action)[0]
    return state.to_act == seat and not rules.refusal(state, actions[-1])
