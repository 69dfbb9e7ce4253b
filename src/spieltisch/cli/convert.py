from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.catalog import GAMES, load
from spieltisch.cli.common import GameFile, fail, file_errors
from spieltisch.core.files import write_document


class Target(StrEnum):
    SAVED = "saved"
    SITE = "18xx"


def convert(
    file: GameFile,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="Gzipped if it ends in .gz.")],
    to: Annotated[
        Target, typer.Option(case_sensitive=False, help="18xx is a file that 18xx.games loads.")
    ] = Target.SAVED,
) -> None:
    """Write a saved game, or a file that 18xx.games loads."""
    with file_errors(file):
        match = load(file)
        export = GAMES[match.rules.name].export
        if to is Target.SAVED:
            document = match.record()
        elif export:
            document = export(match)
        else:
            fail(f"{file}: 18xx.games does not have {match.rules.title}.")
    with file_errors(out):
        write_document(out, document)
