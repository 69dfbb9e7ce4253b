from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.common import DataFolder, blaming, fail
from spieltisch.cli.database import database_in


def backup(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The file to write.")],
    data: DataFolder = None,
) -> None:
    """Copy all tables into one file, also during play."""
    with database_in(data, must_exist=True):
        from django.db import Error, connection

        from spieltisch.web.snapshots import write_snapshot
        from spieltisch.web.tables.models import Table

        live = Path(connection.settings_dict["NAME"]).resolve()
        if str(out.resolve()) in (str(live), f"{live}-wal", f"{live}-shm"):
            fail(f"{out}: That is the database itself. Name another file.")
        count = Table.objects.filter(purpose=Table.Purpose.PLAY).count()
        try:
            with blaming(out):
                write_snapshot(out.resolve())
        except Error as error:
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
        from spieltisch.web.snapshots import Unusable, read_snapshot, replace_all
        from spieltisch.web.startup import bring_up_to_date, safety_copy
        from spieltisch.web.tables.models import Table

        try:
            with blaming(file):
                stack.enter_context(read_snapshot(file))
        except Unusable as error:
            fail(f"{file}: {error}")
        bring_up_to_date()
        if present := Table.objects.count():
            if not replace:
                fail(f"{file}: This would overwrite {_tables(present)}. Add --replace to do so.")
            print(f"What was there is kept in {safety_copy('restore')}")
        replace_all()
        count = Table.objects.filter(purpose=Table.Purpose.PLAY).count()
    print(f"Restored {_tables(count)} from {file}")


def _tables(count: int) -> str:
    return "1 table" if count == 1 else f"{count:,} tables"
