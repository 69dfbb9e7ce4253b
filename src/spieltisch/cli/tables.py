from typing import TYPE_CHECKING, Annotated

import typer

from spieltisch.cli.common import DataFolder, fail
from spieltisch.cli.database import database_in, server_address

if TYPE_CHECKING:
    from spieltisch.web.tables.models import Table


def tables(
    data: DataFolder = None,
    host_link: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Replace that table's host link, and print the new one."),
    ] = None,
    delete: Annotated[
        str | None, typer.Option(metavar="ID", help="Delete that table. Its result stays.")
    ] = None,
) -> None:
    """List the tables, the most recent first."""
    if None not in (host_link, delete):
        fail("Ask for one thing at a time.")
    given = delete if host_link is None else host_link
    with database_in(data, must_exist=given is not None):
        from spieltisch.web.database.startup import bring_up_to_date, has_database
        from spieltisch.web.tables.models import Table
        from spieltisch.web.tables.seats import remove_table

        if has_database():
            bring_up_to_date()
        games = Table.objects.filter(purpose=Table.Purpose.PLAY).defer("record")
        if given is not None:
            found = list(games.filter(id__startswith=_id_in(given))[:2])
            if len(found) != 1:
                fail(f"{'More than one' if found else 'No'} table has the id {given!r}.")
            if delete is None:
                print(_new_host_link(found[0]))
            else:
                line = _line(found[0])
                remove_table(found[0])
                print(f"Deleted {line}")
        elif has_database() and games.exists():
            for table in games.order_by("-changed").prefetch_related("seats").iterator(500):
                print(_line(table))
        else:
            print("There are no tables yet.")


def _id_in(given: str) -> str:
    """People paste a table's whole address, or the start of its id from the log."""
    return given.strip().rpartition("/t/")[2].partition("/")[0].lower() or "none"


def _line(table: "Table") -> str:
    names = [seat.name for seat in table.seats.all()]
    if table.to_act is None:
        state = "over"
    else:
        state = f"waits for {names[table.to_act] if table.started else 'players'}"
    when = f"{table.changed:%Y-%m-%d %H:%M} UTC"
    title = f"{table.name}: " if table.name else ""
    return f"{table.id}  {table.game:<12}  {when}  {title}{', '.join(names)} ({state})"


def _new_host_link(table: "Table") -> str:
    from spieltisch.web.tables.changes import amend
    from spieltisch.web.tables.models import new_token

    amend(table, host_token=(token := new_token()))
    return f"{server_address()}/k/{token}"
