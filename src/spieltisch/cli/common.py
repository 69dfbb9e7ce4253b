"""Arguments and error reporting that the commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from spieltisch.core.refusals import RecordError

GameFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A saved game or an 18xx.games export.")
]
At = Annotated[
    int | None, typer.Option(metavar="ID", help="Stop after this action; 0 is the start.")
]
DataFolder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where the tables are kept; by default your data folder."),
]


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    """Turn trouble with that file into one line and exit status 1."""
    try:
        yield
    except RecordError as error:
        fail(f"{path}: {error}")
    except BrokenPipeError:
        raise  # the reader left, as `head` does, which Typer ends quietly
    except OSError as error:
        fail(f"{path}: {error.strerror}")
