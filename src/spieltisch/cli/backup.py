from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.common import DataFolder, fail, file_errors
from spieltisch.cli.database import database_in


def backup(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The file to write.")],
    data: DataFolder = None,
) -> None:
    """Copy all tables into one file, also during play."""
    with database_in(data, must_exist=True):
        from django.conf import settings
        from django.db import Error

        from spieltisch.web.database.backups import write_backup
        from spieltisch.web.database.failures import Cause, cause_of
        from spieltisch.web.database.sqlite import parts
        from spieltisch.web.tables.models import Table

        if settings.SQLITE_FILE and out.resolve() in parts(settings.SQLITE_FILE):
            fail(f"{out}: That is the database itself. Name another file.")
        count = Table.objects.filter(purpose=Table.Purpose.PLAY).count()
        try:
            with file_errors(out):
                write_backup(out.resolve())
        except Error as error:
            if cause_of(error) in (Cause.DAMAGED, Cause.UNREACHABLE):
                raise  # no fault of `out`
            fail(f"{out}: The backup could not be written: {str(error).splitlines()[0]}")
    print(f"Copied {_tables(count)} to {out}")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `backup` wrote.")],
    data: DataFolder = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the tables that are there.")
    ] = False,
) -> None:
    """Bring the tables of a backup back."""
    with database_in(data), ExitStack() as stack:
        from spieltisch.web.database import backups
        from spieltisch.web.database.failures import Unusable
        from spieltisch.web.database.startup import bring_up_to_date
        from spieltisch.web.players.models import Player
        from spieltisch.web.tables.models import Table

        try:
            with file_errors(file):
                stack.enter_context(backups.read_backup(file))
        except Unusable as error:
            fail(f"{file}: {error}")
        if replace and (damaged := backups.set_aside_if_damaged()):
            print(f"The damaged database is kept as {damaged}. Restart any server that used it.")
        bring_up_to_date()
        if (present := Table.objects.count()) or Player.objects.exists():
            if not replace:
                lost = _tables(present) if present else "the players"
                fail(f"{file}: This would overwrite {lost}. Add --replace to do so.")
            print(f"What was there is kept in {backups.safety_copy('restore')}")
        backups.replace_all()
        count = Table.objects.filter(purpose=Table.Purpose.PLAY).count()
    print(f"Restored {_tables(count)} from {file}")


def _tables(count: int) -> str:
    return "1 table" if count == 1 else f"{count:,} tables"
