"""`spieltisch.analyse`."""

from collections.abc import Iterable, Mapping, Sequence
from math import hypot
from statistics import stdev
from typing import Any

from spieltisch.catalog import find_judge
from spieltisch.core.judge import AnyJudge, Forecast
from spieltisch.core.values import Action, EndGame, Value
from spieltisch.core.view import View

MOST_EFFORT = 1000


class Candidate(Value, frozen=True):
    action: Action
    chance: float
    """The mover's, after it."""
    lead: float
    """The mover's expected final score, less the mean of the others'."""
    error: float
    """The standard error of `chance`."""
    reasons: tuple[str, ...]
    """What sets it apart from the best, or the best from the next."""


class Analysis(Value, frozen=True):
    chances: tuple[float, ...]
    scores: tuple[float, ...]
    candidates: tuple[Candidate, ...]


def analyse(
    view: View, *, also: Iterable[Action | Mapping[str, Any]] = (), effort: float = 1
) -> Analysis:
    """Each seat's chance to win and final score, and the best moves if the decision is the view's.

    `also` adds legal actions to the candidates, and `effort` multiplies the work. Raises
    `IllegalAction` for an action that may not be played, and `ValueError` for other bad arguments.
    """
    if not isinstance(view, View):
        raise TypeError("analyse takes a view, such as match.view(match.to_act).")
    check_effort(effort)
    judge = find_judge(view.game)
    actions = list(dict.fromkeys(_checked(view, action) for action in also))
    lines = judge.search(view, actions, effort) if view.legal_actions else []
    runner_up = lines[1] if len(lines) > 1 else None
    candidates = [
        Candidate(
            line.action,
            line.chance,
            line.lead,
            hypot(standard_error(line.chances), line.doubt),
            tuple(judge.reasons(view, line, runner_up if line is lines[0] else lines[0])),
        )
        for line in lines
    ]
    chances, scores = forecast(judge, view)
    return Analysis(tuple(chances), tuple(scores), tuple(candidates))


def check_effort(effort: float) -> None:
    if not isinstance(effort, int | float) or not 0 < effort <= MOST_EFFORT:
        raise ValueError(f"The effort must be above 0 and at most {MOST_EFFORT}, not {effort!r}.")


def forecast(judge: AnyJudge, view: View) -> Forecast:
    """A game that is over is counted, and a tie splits the win."""
    if view.to_act is None:
        scores: Sequence[float] = view.sample(0).scores
        chances: Sequence[float] = [score == max(scores) for score in scores]
    else:
        chances, scores = judge.forecast(view)
    total = sum(map(float, chances))
    return Forecast([float(chance) / total for chance in chances], list(map(float, scores)))


def standard_error(values: Sequence[float]) -> float:
    return stdev(map(float, values)) / len(values) ** 0.5 if len(values) > 1 else 0.0


def _checked(view: View, action: Action | Mapping[str, Any]) -> Action:
    if not view.legal_actions:
        raise ValueError("The decision is not with this view's seat.")
    if action in view.legal_actions:
        assert isinstance(action, Action)
        return action
    checked: Action | None = view.sample(0).advance(action).action
    if checked is None or isinstance(checked, EndGame):
        raise ValueError("Stopping the game is not a move that can be judged.")
    return checked
