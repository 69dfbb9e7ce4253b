"""18Chesapeake's judge. docs/chesapeake-bots.md says how it works."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from math import hypot
from random import Random

import numpy as np

from spieltisch.chesapeake.actions import (
    Bid,
    BuyPrivate,
    BuyShare,
    LayTile,
    Run,
    SellShares,
    SetPar,
    StartCorporation,
)
from spieltisch.chesapeake.judge import reasons
from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.judge.network import WEIGHTS_FILE, Nets
from spieltisch.chesapeake.judge.operating import discarded, settled
from spieltisch.chesapeake.judge.rollouts import rolled_out
from spieltisch.chesapeake.judge.search import Decision
from spieltisch.chesapeake.judge.trading import PER_SHARE, finish_round, future, shares_apart
from spieltisch.chesapeake.judge.trials import Trial
from spieltisch.chesapeake.routing import revenue
from spieltisch.chesapeake.rules import dividends, ending
from spieltisch.chesapeake.state import Auction, GameOver, OperatingRound, State, StockRound
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.judge import Forecast, Judge, Line, Shortfall
from spieltisch.core.training import Arrays, Training, read_arrays
from spieltisch.core.values import Action

ABOUT_EQUAL = 0.003
"""Openings within this share of a score of the best are played too."""
DOUBT = 0.008
"""The share of a score by which the nets are taken to err together, as they have one ancestor."""
AUCTION_FUTURES = 4
ROLLOUTS = 4
"""Of a line, at an effort of 1."""


class ChesapeakeJudge(Judge[ChesapeakeView]):
    @cached_property
    def _weights(self) -> Arrays:
        return read_arrays(WEIGHTS_FILE)

    @cached_property
    def nets(self) -> Nets:
        return Nets(self._weights)

    @cached_property
    def onlookers(self) -> Nets:
        """They assume nothing about the players, but guess from the position."""
        return Nets(self._weights, assumed=[None])

    @cached_property
    def first_net(self) -> Nets:
        """For the lower levels."""
        return Nets(self._weights, [0])

    def forecast(self, view: ChesapeakeView) -> Forecast:
        """The nets know a stock round, and the start of a turn, so habits play on to one."""
        state = discarded(view.state)
        ends = [settled(state) if isinstance(state.round, OperatingRound) else state]
        is_over = isinstance(ends[0].round, GameOver)
        appraisal = Appraisal(self.onlookers, state if is_over else ends[0])
        if isinstance(state.round, Auction):
            ways = [future(appraisal, number) for number in range(AUCTION_FUTURES)]
            ends = [finish_round(state, appraisal, way, 1) for way in ways]
        standings = self.onlookers.standings(ends).mean(0)
        scores = appraisal.mean_score * np.maximum(0, 1 + standings.mean(0))
        if is_over:
            scores = np.array(ending.worth(ends[0]), float)
        return Forecast(appraisal.chances(standings).mean(0).tolist(), scores.tolist())

    def search(self, view: ChesapeakeView, also: Sequence[Action], effort: float) -> list[Line]:
        decision = Decision(self.nets, view, effort)
        lines = [_line(decision, each) for each in decision.search(also)]
        return sorted(lines, key=lambda line: -line.chance)

    def compare(self, view: ChesapeakeView, actions: Sequence[Action], effort: float) -> list[Line]:
        decision = Decision(self.nets, view, effort)
        trials = decision.compare(actions)
        return [_line(decision, each, _doubt(decision, each, trials[0])) for each in trials]

    def challenge(
        self, view: ChesapeakeView, better: Line, played: Line, effort: float
    ) -> Sequence[Line]:
        """Operating moves are rolled out. A sale must pay with no new corporation to follow."""
        decision = Decision(self.nets, view, effort)
        if isinstance(view.round, OperatingRound):
            return [self._rolled_out(decision, line) for line in (better, played)]
        if isinstance(better.action, SellShares):
            alone = decision.on_its_own(better.action)
            return _line(decision, alone, _doubt(decision, alone, played.detail)), played
        return better, played

    def _rolled_out(self, decision: Decision, line: Line) -> Line:
        count, (start,) = max(2, round(ROLLOUTS * decision.effort)), line.detail.ends
        ends = [rolled_out(self.first_net, decision.state, start, n) for n in range(count)]
        standings = self.nets.standings(ends).mean(0, keepdims=True)
        found = _line(decision, line.detail._replace(standings=standings), doubt=0)
        return found._replace(detail=line.detail)

    def choose(self, view: ChesapeakeView, chance: Random) -> Action:
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        lines, now = self.search(view, (), 1), view.round
        if isinstance(now, Auction) or (isinstance(now, StockRound) and now.number == 1):
            floor = lines[0].detail.margin - ABOUT_EQUAL
            alike = [line for line in lines if _is_alike(line.action, lines[0].action)]
            return chance.choice([line for line in alike if line.detail.margin > floor]).action
        return lines[0].action

    def reasons(self, view: ChesapeakeView, line: Line, other: Line | None) -> Sequence[str]:
        return reasons.reasons(self.nets, view, line, other)

    def explain(self, view: ChesapeakeView, action: Action) -> str:
        return reasons.explain(Appraisal(self.nets, view.state), view.state, action)

    def shortfall(self, view: ChesapeakeView, action: Action) -> Shortfall | None:
        if not isinstance(action, Run):
            return None
        best = dividends.best(view.state)
        missed = _revenue(view.state, best) - _revenue(view.state, action)
        return Shortfall(best, missed) if missed > 0 else None

    def topic(self, view: ChesapeakeView, played: Action, better: Action) -> Hashable:
        operating = view.round.turn.corporation if isinstance(view.round, OperatingRound) else None
        return operating, _subject(better)

    def made_up_for(self, view: ChesapeakeView, better: Action, later: Sequence[Action]) -> bool:
        if isinstance(better, BuyPrivate | SellShares | BuyShare):
            return _subject(better) in map(_subject, later)
        return better in later

    def training(self) -> Training:
        from spieltisch.chesapeake.judge.training import ChesapeakeTraining

        return ChesapeakeTraining()


def _doubt(decision: Decision, one: Trial, other: Trial) -> float:
    """Of their difference. It grows with how unlike they are, and with the nets' disagreement."""
    appraisal, seat = decision.appraisal, decision.seat
    gains = appraisal.margins(one.standings, seat) - appraisal.margins(other.standings, seat)
    unlike = PER_SHARE * shares_apart(one.ends, other.ends, seat)
    return hypot(DOUBT + unlike, gains.mean(1).std(ddof=1))


def _line(decision: Decision, tried: Trial, doubt: float = DOUBT) -> Line:
    """An entry for each future or each net, whichever are more, with the noise of both."""
    appraisal, seat, standings = decision.appraisal, decision.seat, tried.standings
    by_net, by_future = standings.mean(1), standings.mean(0)
    entries = np.arange(max(len(by_net), len(by_future)))
    mixed = by_future[entries % len(by_future)] + by_net[entries % len(by_net)] - by_net.mean(0)
    seats = standings.shape[-1]
    leads = mixed[:, seat] - (mixed.sum(1) - mixed[:, seat]) / (seats - 1)
    chances = appraisal.chances(mixed)[:, seat]
    doubt *= appraisal.sharpness * float(np.mean(chances * (1 - chances)))
    money = appraisal.mean_score * leads
    return Line(tried.actions[0], chances.tolist(), money.tolist(), tried, doubt)


def _is_alike(action: Action, best: Action) -> bool:
    """Only bids and starts vary. Anything else may be a step of a plan."""
    kinds = Bid | BuyPrivate | StartCorporation | SetPar
    return action == best or (isinstance(action, kinds) and isinstance(best, kinds))


def _revenue(state: State, run: Run) -> int:
    return sum(revenue(state.board, state.phase, route) for route in run.routes)


def _subject(action: Action) -> Hashable:
    match action:
        case BuyShare() | SellShares():
            return type(action), action.corporation
        case Bid() | BuyPrivate():
            return type(action), action.private
        case LayTile():
            return LayTile, action.hex
    return type(action)


JUDGE = ChesapeakeJudge()
