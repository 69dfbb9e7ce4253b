"""One figure for how well a seat played, from a review's findings."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from math import exp
from statistics import fmean

from spieltisch.analysis.review import Finding
from spieltisch.core.match import Match

STEEPNESS = 2.2
"""Of the fall with the part of the even share given up. Between two players it is lichess's."""


def accuracy(
    match: Match, starts: Sequence[int], findings: Iterable[Finding], seat: int
) -> float | None:
    """From 0 to 1: the mean over the rounds in which the seat moved, which begin at `starts`.

    Rounds count and not moves, most of which are a matter of course.
    """
    moved = (at for at, step in enumerate(match.steps[1:]) if step.seat == seat)
    lost = dict.fromkeys((bisect_right(starts, at) for at in moved), 0.0)
    for finding in findings:
        if finding.seat == seat:
            lost[bisect_right(starts, finding.at)] += finding.loss * len(match.players)
    return fmean(exp(-STEEPNESS * loss) for loss in lost.values()) if lost else None
