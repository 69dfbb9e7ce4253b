"""How many of each level's decisions the review grades a mistake or worse."""

from collections import Counter
from collections.abc import Sequence

import spieltisch
from tools.ladder.rows import Figure, Row, games_of

MOST_OF_EXPERT = 0.02
TIMES_AS_MANY = 3


def row(game: str, bots: Sequence[str], games: int) -> Row:
    """`bots` has `expert` and `easy` among them."""
    fixtures = games_of(game, bots, games, observe=observe)

    def judge(outcomes) -> list[Figure]:
        sums: Counter[tuple[str, str]] = Counter()
        for outcome in outcomes:
            for entrant, level in enumerate(bots):
                seat = fixtures[outcome.number].seat(entrant)
                for name in ("decisions", "mistakes"):
                    sums[level, name] += outcome.figures[f"{name} {seat}"]
        share = {level: sums[level, "mistakes"] / sums[level, "decisions"] for level in bots}
        targets = {
            "expert": (f"under {MOST_OF_EXPERT:.0%}", share["expert"] < MOST_OF_EXPERT),
            "easy": (
                f"over {TIMES_AS_MANY} times expert's",
                share["easy"] > TIMES_AS_MANY * share["expert"],
            ),
        }
        return [
            Figure(
                f"mistakes of {level}",
                f"{share[level]:.1%} of {sums[level, 'decisions']:.0f}",
                *targets.get(level, ()),
            )
            for level in share
        ]

    return Row("grades", fixtures, judge)


def observe(match) -> dict[str, float]:
    """A decision is a move that had an alternative. A chance missed again counts each time."""
    seats = range(len(match.players))
    figures = {f"{name} {seat}": 0.0 for name in ("decisions", "mistakes") for seat in seats}
    for number in range(len(match.actions)):
        if len((then := match.at(number)).legal_actions()) > 1:
            figures[f"decisions {then.to_act}"] += 1
    for finding in spieltisch.review(match).findings:
        if finding.grade != "inaccuracy":
            figures[f"mistakes {finding.seat}"] += 1 + len(finding.again)
    return figures
