import json
from typing import Annotated

import typer
from rich.cells import cell_len, set_cell_size

from spieltisch.catalog import replay_of
from spieltisch.cli.common import At, GameFile, file_errors
from spieltisch.core.files import read_document
from spieltisch.core.match import Match
from spieltisch.core.standings import standings


def replay(
    file: GameFile,
    at: At = None,
    trace: Annotated[
        bool, typer.Option("--trace", help="Print only the position after each action, as JSON.")
    ] = False,
) -> None:
    """Check a game and print the standings."""
    with file_errors(file):
        record = replay_of(read_document(file))
        for entry in record.steps(at):
            if trace and entry.traced:
                print(json.dumps({"after": entry.id, **record.match.snapshot()}))
    if not trace:
        _print_standings(record.match)


def _print_standings(match: Match) -> None:
    status = "over" if match.to_act is None else f"{match.players[match.to_act]} to act"
    print(f"{match.rules.title}: {status}")
    width = max(map(cell_len, match.players))
    for place, seat, score in standings(match.scores):
        print(f"{place}. {set_cell_size(match.players[seat], width)} {score:>6}")
