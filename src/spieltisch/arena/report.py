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
from spieltisch.arena.referee import Outcome
from spieltisch.arena.summary import Performance, endings, performance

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
    bots: list[Performance]
    endings: dict[str, int]
    incidents: list[Incident]


def with_progress(outcomes: Iterable[Outcome], total: int, title: str) -> Iterator[Outcome]:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        yield from bar.track(outcomes, total, description=title)


def collect(fixtures: Sequence[Fixture], played: Iterable[Outcome], archive: Archive) -> Report:
    outcomes, incidents = [], []
    for outcome in played:
        path = archive.save(outcome)
        outcomes.append(replace(outcome, record=None))
        if reason := outcome.reason:
            game = outcome.number + 1
            incidents.append(Incident(game, outcome.ending, outcome.culprit, reason, str(path)))
    first = fixtures[0]
    return Report(
        game=first.game,
        options=dict(first.options),
        seed=first.seed,
        games=len(outcomes),
        bots=[performance(bot, entrant, outcomes) for entrant, bot in enumerate(first.bots)],
        endings=endings(outcomes),
        incidents=sorted(incidents, key=lambda incident: incident.game),
    )


def show(report: Report, title: str) -> None:
    print(f"{title}, {report.games} {'game' if report.games == 1 else 'games'}, seed {report.seed}")
    Console(markup=False, highlight=False, emoji=False).print(_table(report.bots))
    counts = (f"{name.replace('_', ' ')} {count}" for name, count in report.endings.items())
    print("Endings:", ", ".join(counts))
    for incident in report.incidents[:MOST_INCIDENTS_SHOWN]:
        who = "Cut off:" if incident.bot is None else f"Forfeit: {report.bots[incident.bot].bot}"
        print(f"{who} {incident.reason}\n  {incident.file}")
    if (more := len(report.incidents) - MOST_INCIDENTS_SHOWN) > 0:
        print(f"{more} more such games are saved in the same folder.")


def _table(bots: Sequence[Performance]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Bot", overflow="fold")
    for heading in ("Wins", "95% interval", "Mean score", "Per decision", "Slowest"):
        table.add_column(heading, justify="right", no_wrap=True)
    for row in bots:
        table.add_row(
            row.bot,
            f"{row.win_rate:.1%}",
            "{:.1%}–{:.1%}".format(*row.interval),
            "–" if row.mean_score is None else f"{row.mean_score:,.1f}",
            f"{row.mean_seconds * 1000:,.2f} ms",
            f"{row.slowest_seconds * 1000:,.0f} ms",
        )
    return table
