import json
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.catalog import replay_of
from spieltisch.chesapeake.routing import revenue
from spieltisch.chesapeake.routing.positions import read_positions
from spieltisch.chesapeake.runs import best_run_of, compare_runs
from spieltisch.chesapeake.state import OperatingRound, State
from spieltisch.cli.common import At, GameFile, file_errors
from spieltisch.core.files import read_document
from spieltisch.core.refusals import RecordError, printable
from spieltisch.core.replay import Replay


def routes(
    file: GameFile,
    at: At = None,
    positions: Annotated[
        bool, typer.Option("--positions", help="FILE holds boards; print a JSON line for each.")
    ] = False,
) -> None:
    """Show every run of an 18Chesapeake game beside the best one, or with --at the best there."""
    if positions and at is not None:
        raise typer.BadParameter("--at is for a game, and cannot go with --positions.")
    with file_errors(file):
        if positions:
            _print_solved(file)
            return
        record = replay_of(read_document(file))
        if not isinstance(record.match.state, State):
            raise RecordError(f"This is a game of {record.match.rules.title}, which has no runs.")
        if at is None:
            _print_runs(record)
        else:
            _print_best(record.run(at).state)


def _print_solved(file: Path) -> None:
    try:
        for position in read_positions(file.read_bytes()):
            best = position.solve()
            found = [route.as_dict() for route in best.routes]
            print(json.dumps({"name": position.name, "best": best.revenue, "routes": found}))
    except RecordError as error:  # which quotes the file
        raise RecordError(printable(error)) from None


def _print_runs(record: Replay) -> None:
    ids: list[int] = [0]
    for entry in record.steps():
        ids += [entry.id] * (len(record.match.steps) - len(ids))
    runs = list(compare_runs(record.match))
    row = "{:>6}  {:<7}  {:<11}  {:>4}  {:>4}  {:>6}".format
    print(row("Action", "Round", "Corporation", "Ran", "Best", "Missed"))
    for run in runs:
        when = f"OR {run.round.set}.{run.round.number}"
        figures = (run.revenue, run.best.revenue, run.missed or "")
        print(row(ids[run.played], when, run.corporation, *figures).rstrip())
    weaker = [run.missed for run in runs if run.missed]
    print(f"{len(weaker)} of {len(runs)} runs were below the best, by ${sum(weaker):,} in all.")


def _print_best(state: State) -> None:
    """For the operating corporation, or between operating rounds for each one with a train."""
    if isinstance(state.round, OperatingRound):
        running = [state.round.turn.corporation]
    else:
        running = [each.id for each in state.corporations.values() if each.trains]
    for corporation in running:
        best = best_run_of(state, corporation)
        print(f"{corporation}: the best run earns ${best.revenue}")
        for route in best.routes:
            stops = " - ".join(hex_id for hex_id, _ in route.stops)
            print(f"  {route.train}-train, ${revenue(state.board, state.phase, route)}: {stops}")
    if not running:
        print("No corporation has a train at this point.")
