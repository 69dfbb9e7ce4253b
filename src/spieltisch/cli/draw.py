from pathlib import Path
from typing import Annotated

import typer

from spieltisch.catalog import load
from spieltisch.cli.common import At, GameFile, file_errors
from spieltisch.core.files import write_whole


def draw(
    file: GameFile, out: Annotated[Path, typer.Argument(metavar="OUT.svg")], at: At = None
) -> None:
    """Draw the board."""
    with file_errors(file):
        match = load(file, until=at)
    with file_errors(out):
        write_whole(out, match.rules.draw(match.view(None)).encode())
