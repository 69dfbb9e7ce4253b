"""A whole contest: playing it with a progress bar, and its report as text or JSON."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from spieltisch.arena.archive import Archive
from spieltisch.arena.fixtures import Fixture
from spieltisch.arena.lineups import Lineup
from spieltisch.arena.referee import Outcome
from spieltisch.arena.summary import Performance, endings, performance_over

MOST_INCIDENTS_SHOWN = 5


class Incident(msgspec.Struct, frozen=True):
    """A game that was forfeited or cut off. Games count from 1, and `bot` indexes `bots`."""

    game: int
    ending: str
    bot: int | None
    reason: str
    file: str


class Report(msgspec.Struct, frozen=True):
    game: str
    options: dict[str, Any]
    seed: int
    games: int
    bots: Sequence[Performance]
    endings: dict[str, int]
    incidents: list[Incident]


class Standing(Performance, frozen=True):
    games: int
    """A game counts once for each seat that the bot had in it."""
    rating: float
    rating_interval: tuple[float, float]


class LeagueReport(Report, frozen=True):
    bots: Sequence[Standing]
    seats: int


def with_progress(outcomes: Iterable[Outcome], total: int, title: str) -> Iterator[Outcome]:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        yield from bar.track(outcomes, total, description=title)


def collect(
    bots: Sequence[str],
    lineups: Sequence[Lineup],
    fixtures: Sequence[Fixture],
    played: Iterable[Outcome],
    archive: Archive,
) -> tuple[Report, list[Outcome]]:
    """The outcomes come in the order of the fixtures, and without their records."""
    outcomes, incidents = [], []
    for outcome in played:
        path = archive.save(outcome)
        outcomes.append(replace(outcome, record=None))
        if reason := outcome.reason:
            culprit = None if outcome.culprit is None else lineups[outcome.number][outcome.culprit]
            game = outcome.number + 1
            incidents.append(Incident(game, outcome.ending, culprit, reason, str(path)))
    outcomes.sort(key=lambda outcome: outcome.number)
    games: list[list[tuple[Outcome, int]]] = [[] for _bot in bots]
    for outcome in outcomes:
        for entrant, bot in enumerate(lineups[outcome.number]):
            games[bot].append((outcome, entrant))
    first = fixtures[0]
    report = Report(
        game=first.game,
        options=dict(first.options),
        seed=first.seed,
        games=len(outcomes),
        bots=list(map(performance_over, bots, games)),
        endings=endings(outcomes),
        incidents=sorted(incidents, key=lambda incident: incident.game),
    )
    return report, outcomes


def show(report: Report, title: str) -> None:
    games = f"{report.games} {'game' if report.games == 1 else 'games'}"
    if isinstance(report, LeagueReport):
        games, table = f"{games} of {report.seats} players", _standings(report.bots)
    else:
        table = _performances(report.bots)
    print(f"{title}, {games}, seed {report.seed}")
    Console(markup=False, highlight=False, emoji=False).print(table)
    counts = (f"{name.replace('_', ' ')} {count}" for name, count in report.endings.items())
    print("Endings:", ", ".join(counts))
    for incident in report.incidents[:MOST_INCIDENTS_SHOWN]:
        who = "Cut off:" if incident.bot is None else f"Forfeit: {report.bots[incident.bot].bot}"
        print(f"{who} {incident.reason}\n  {incident.file}")
    if (more := len(report.incidents) - MOST_INCIDENTS_SHOWN) > 0:
        print(f"{more} more such games are saved in the same folder.")


def _performances(bots: Sequence[Performance]) -> Table:
    table = _table("Wins", "95% interval", "Mean score", "Per decision", "Slowest")
    for row in bots:
        table.add_row(
            row.bot,
            f"{row.win_rate:.1%}",
            "{:.1%}–{:.1%}".format(*row.interval),
            *_score_and_time(row),
            f"{row.slowest_seconds * 1000:,.0f} ms",
        )
    return table


def _standings(bots: Sequence[Standing]) -> Table:
    table = _table("Rating", "95% interval", "Games", "Wins", "Mean score", "Per decision")
    for row in sorted(bots, key=lambda row: -row.rating):
        table.add_row(
            row.bot,
            f"{row.rating:+z.0f}",
            "{:+z.0f} to {:+z.0f}".format(*row.rating_interval),
            f"{row.games:,}",
            f"{row.win_rate:.1%}",
            *_score_and_time(row),
        )
    return table


def _table(*headings: str) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Bot", overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _score_and_time(row: Performance) -> tuple[str, str]:
    score = "–" if row.mean_score is None else f"{row.mean_score:,.1f}"
    return score, f"{row.mean_seconds * 1000:,.2f} ms"
