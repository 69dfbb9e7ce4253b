"""A league's report: that of the arena, with ratings."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import asdict, replace

from spieltisch.arena.lineups import Lineup
from spieltisch.arena.ratings import Ranking, rate
from spieltisch.arena.referee import CUT_OFF, Outcome
from spieltisch.arena.report import LeagueReport, Report, Standing


def with_ratings(
    report: Report, lineups: Sequence[Lineup], outcomes: Sequence[Outcome]
) -> LeagueReport:
    decided = [outcome for outcome in outcomes if outcome.ending != CUT_OFF]
    ratings = rate(len(report.bots), (_ranking(each, lineups[each.number]) for each in decided))
    seats_taken = Counter(bot for lineup in lineups for bot in lineup)
    standings = [
        Standing(
            **asdict(report.bots[bot]),
            games=seats_taken[bot],
            rating=_rounded(rating.points),
            rating_interval=(_rounded(rating.interval[0]), _rounded(rating.interval[1])),
        )
        for bot, rating in enumerate(ratings)
    ]
    return LeagueReport(**asdict(replace(report, bots=standings)), seats=len(lineups[0]))


def _ranking(outcome: Outcome, lineup: Lineup) -> Ranking:
    """A bot that forfeits comes last, and the others as their scores stand."""
    places = [(n == outcome.culprit, -score) for n, score in enumerate(outcome.scores)]
    ordered = sorted(zip(places, lineup, strict=True))
    tied = groupby(ordered, key=lambda entry: entry[0])
    return tuple(tuple(bot for _place, bot in group) for _place, group in tied)


def _rounded(points: float) -> float:
    return round(points, 1) + 0.0  # never -0.0
