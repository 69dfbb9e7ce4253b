"""The runs of a game, each beside the best one."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from spieltisch.chesapeake.actions import Pass, Run
from spieltisch.chesapeake.routing import BestRun, Route, best_run, revenue
from spieltisch.chesapeake.state import OperatingRound, State
from spieltisch.core.match import Match


class ComparedRun(NamedTuple):
    played: int
    """The number of its action in the match, from 1: `match.at(played - 1)` is about to run."""
    round: OperatingRound
    corporation: str
    seat: int
    routes: tuple[Route, ...]
    revenue: int
    best: BestRun

    @property
    def missed(self) -> int:
        return self.best.revenue - self.revenue


def best_run_of(state: State, corporation: str) -> BestRun:
    return best_run(state.board, corporation, state.corporations[corporation].trains, state.phase)


def compare_runs(match: Match, after: int = 0) -> Iterator[ComparedRun]:
    """Every run that follows the first `after` actions."""
    for played, (before, step) in enumerate(pairwise(match.steps[after:]), start=after + 1):
        state: State = before.state
        current = state.round
        at_run = isinstance(current, OperatingRound) and current.turn.step == "run"
        if at_run and isinstance(step.action, Run | Pass):
            assert isinstance(current, OperatingRound) and step.seat is not None
            corporation = current.turn.corporation
            routes = step.action.routes if isinstance(step.action, Run) else ()
            earned = sum(revenue(state.board, state.phase, route) for route in routes)
            best = best_run_of(state, corporation)
            yield ComparedRun(played, current, corporation, step.seat, routes, earned, best)
