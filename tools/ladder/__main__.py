import argparse
import sys
from fnmatch import fnmatch
from pathlib import Path

from spieltisch.arena.archive import Archive
from spieltisch.arena.report import with_progress
from spieltisch.arena.supervisor import play_all
from tools.ladder import chesapeake, salamanca
from tools.ladder.results import Results
from tools.ladder.rows import Figure, Row


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("make ladder", description="Measure the bots.")
    parser.add_argument("rows", nargs="*", help="a game, a row or GAME/ROW; * matches anything")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    parser.add_argument("--scheduler", help="play on this Dask cluster")
    parser.add_argument("--games", type=int, help="play at most this many games of a row")
    parser.add_argument("--results", type=Path, default=Path(".ladder"), help="where to keep them")
    given = parser.parse_args(arguments)

    rows = {
        f"{row.fixtures[0].game}/{row.name}": row for row in salamanca.rows() + chesapeake.rows()
    }
    for pattern in given.rows:
        if not any(_matches(name, pattern) for name in rows):
            parser.error(f"no row matches {pattern!r}; the rows are {', '.join(rows)}")
    # Fingerprints are taken first, so that an edit during the run is not credited with its games.
    chosen = [
        (name, row, Results(given.results, row))
        for name, row in rows.items()
        if any(_matches(name, pattern) for pattern in given.rows or ["*"])
    ]
    missed = 0
    for name, row, results in chosen:
        print(
            f"{name}, {len(row.fixtures[: given.games])} of {len(row.fixtures)} games", flush=True
        )
        for label, measured, target, met in _measure(name, row, results, given):
            verdict = ("met" if met else "MISSED") if target else ""
            print(f"  {label:26} {measured:22} {target:26} {verdict}".rstrip(), flush=True)
            missed += not met
    return 1 if missed else 0


def _matches(name: str, pattern: str) -> bool:
    return any(fnmatch(part, pattern) for part in (name, *name.split("/")))


def _measure(name: str, row: Row, results: Results, given: argparse.Namespace) -> list[Figure]:
    fixtures = row.fixtures[: given.games]
    due = [fixture for fixture in fixtures if fixture.number not in results.outcomes]
    for outcome in with_progress(play_all(due, given.jobs, given.scheduler), len(due), name):
        results.add(outcome)
        if not outcome.finished:
            path = Archive(given.results / "unfinished").save(outcome)
            print(f"  {outcome.ending}: {outcome.reason} ({path})", flush=True)
    outcomes = [results.outcomes[fixture.number] for fixture in fixtures]
    figures = row.judge(outcomes)
    if unfinished := sum(not outcome.finished for outcome in outcomes):
        figures.append(Figure("forfeited or cut off", str(unfinished), "none", met=False))
    return figures


if __name__ == "__main__":
    sys.exit(main())
