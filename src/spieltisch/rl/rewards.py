"""What a seat has earned so far. A step's reward is the change in it."""

from collections.abc import Callable, Sequence

from spieltisch.core.match import Match


def _win(match: Match) -> Sequence[float]:
    if match.to_act is not None:
        return [0.0] * len(match.players)
    scores = match.scores
    return [(score == max(scores)) / scores.count(max(scores)) for score in scores]


def _score(match: Match) -> Sequence[float]:
    return list(map(float, match.scores))


def _lead(match: Match) -> Sequence[float]:
    scores = match.scores
    return [score - (sum(scores) - score) / (len(scores) - 1) for score in scores]


EARNINGS: dict[str, Callable[[Match], Sequence[float]]] = {
    "win": _win,
    "score": _score,
    "lead": _lead,
}
