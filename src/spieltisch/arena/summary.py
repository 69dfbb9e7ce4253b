"""What many games say about the bots. The fields are those of `spieltisch arena --json`."""

from collections import Counter
from collections.abc import Sequence
from math import fsum, sqrt
from statistics import NormalDist, fmean

import msgspec

from spieltisch.arena.referee import Outcome

Z = NormalDist().inv_cdf(0.975)


class Performance(msgspec.Struct, frozen=True):
    bot: str
    wins: float
    win_rate: float
    interval: tuple[float, float]
    mean_score: float | None
    """Over the games that were played to the end."""
    forfeits: int
    decisions: int
    mean_seconds: float
    slowest_seconds: float


def performance(bot: str, entrant: int, outcomes: Sequence[Outcome]) -> Performance:
    return performance_over(bot, [(outcome, entrant) for outcome in outcomes])


def performance_over(bot: str, games: Sequence[tuple[Outcome, int]]) -> Performance:
    """Each game comes with the bot's place in its lists."""
    wins = fsum(outcome.share(entrant) for outcome, entrant in games)
    scores = [outcome.scores[entrant] for outcome, entrant in games if outcome.finished]
    clocks = [outcome.clocks[entrant] for outcome, entrant in games]
    decisions = sum(clock.decisions for clock in clocks)
    return Performance(
        bot=bot,
        wins=wins,
        win_rate=wins / len(games),
        interval=wilson(wins, len(games)),
        mean_score=fmean(scores) if scores else None,
        forfeits=sum(outcome.culprit == entrant for outcome, entrant in games),
        decisions=decisions,
        mean_seconds=sum(clock.total for clock in clocks) / max(decisions, 1),
        slowest_seconds=max(clock.slowest for clock in clocks),
    )


def endings(outcomes: Sequence[Outcome]) -> dict[str, int]:
    return dict(sorted(Counter(outcome.ending for outcome in outcomes).items()))


def wilson(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which unlike the usual one holds near 0% and 100%."""
    centre = (wins + Z**2 / 2) / (games + Z**2)
    reach = Z * sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
    return max(0.0, round(centre - reach, 9)), min(1.0, round(centre + reach, 9))
