from typing import TYPE_CHECKING, Annotated

import typer

from spieltisch.cli.common import DataFolder, fail
from spieltisch.cli.database import database_in

if TYPE_CHECKING:
    from spieltisch.web.tables.models import Table

USUAL_ADDRESS = "http://127.0.0.1:8000"


def tables(
    data: DataFolder = None,
    host_link: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Replace that table's host link, and print the new one."),
    ] = None,
) -> None:
    """List the tables, the most recent first."""
    with database_in(data, must_exist=host_link is not None):
        from spieltisch.web.database.startup import bring_up_to_date, has_database
        from spieltisch.web.tables.models import Table

        if has_database():
            bring_up_to_date()
        games = Table.objects.filter(purpose=Table.Purpose.PLAY).defer("record")
        if host_link is not None:
            found = list(games.filter(id__startswith=_id_in(host_link))[:2])
            if len(found) != 1:
                fail(f"{'More than one' if found else 'No'} table has the id {host_link!r}.")
            print(_new_host_link(found[0]))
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
    return f"{table.id}  {table.game:<12}  {when}  {', '.join(names)} ({state})"


def _new_host_link(table: "Table") -> str:
    from django.conf import settings

    from spieltisch.web.database.failures import NotStored
    from spieltisch.web.server.startup import last_address
    from spieltisch.web.tables.changes import amend
    from spieltisch.web.tables.models import new_token

    token = new_token()
    try:
        amend(table, host_token=token)
    except NotStored as error:
        fail(str(error))
    return f"{settings.PUBLIC_ADDRESS or last_address() or USUAL_ADDRESS}/k/{token}"
