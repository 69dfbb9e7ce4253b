"""One figure for how well a seat played, from a review's findings."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from math import exp
from statistics import fmean

from spieltisch.analysis.review import Finding
from spieltisch.core.match import Match

STEEPNESS = 2.2
"""Of the fall with the part of the even share given up. Between two players it is lichess's."""
LEAST_WEIGHT = 0.01


def accuracy(
    match: Match, starts: Mapping[int, Sequence[float]], findings: Iterable[Finding], seat: int
) -> float | None:
    """From 0 to 1: a mean over the rounds in which the seat moved.

    `starts` has the chances at the start of each. Rounds count and not moves, most of which are a
    matter of course. A round weighs less once the game is won or lost, with little left to give up.
    """
    moments = sorted(starts)

    def start_of(at: int) -> int:
        return moments[bisect_right(moments, at) - 1]

    moved = (at for at, step in enumerate(match.steps[1:]) if step.seat == seat and moments)
    lost = dict.fromkeys(map(start_of, moved), 0.0)
    if not lost:
        return None
    for finding in findings:
        if finding.seat == seat:
            lost[start_of(finding.at)] += finding.loss * len(match.players)
    weights = [LEAST_WEIGHT + starts[at][seat] * (1 - starts[at][seat]) for at in lost]
    return fmean([exp(-STEEPNESS * loss) for loss in lost.values()], weights)
