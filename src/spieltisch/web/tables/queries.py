"""The reads behind every drawing of a page. Building them with the ORM would take most of it."""

from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

from spieltisch.web.tables import keys
from spieltisch.web.tables.models import Key, Message, Row, Seat, Table

M = TypeVar("M", bound=models.Model)


def table(table_id: str) -> Table | None:
    """Its `record` is read only if it is used."""
    return next(iter(find(Table, "id = %s", table_id)), None)


def seats(table_id: str) -> list[Seat]:
    return find(Seat, "table_id = %s ORDER BY number", table_id)


def rows(table_id: str, after: int, up_to: int) -> list[Row]:
    where = "table_id = %s AND version > %s AND version <= %s ORDER BY version"
    return find(Row, where, table_id, after, up_to)


def chat(table_id: str, up_to: int, most: int) -> list[Message]:
    """Newest first."""
    where = "table_id = %s AND version <= %s ORDER BY id DESC LIMIT %s"
    return find(Message, where, table_id, up_to, most)


def tokens(table_id: str, browser: str) -> list[str]:
    held = keys.held(table_id, browser)  # first, since a key is stored before it is let go
    stored = find(Key, "browser = %s AND table_id = %s", browser, table_id)
    return [*held, *(key.token for key in stored)]


def find(model: type[M], where: str, *values: Any) -> list[M]:
    database = connections[DEFAULT_DB_ALIAS]
    select, names, converters = _reading(model)
    with database.cursor() as cursor:
        cursor.execute(f"{select} WHERE {where}", values)
        found = [list(row) for row in cursor.fetchall()]
    for row in found:
        for place, column, convert in converters:
            row[place] = convert(row[place], column, database)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in found]


@cache
def _reading(model: type[models.Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    """The SELECT, the attributes that it fills, and what turns a column into a Python value."""
    table, operations = model._meta.db_table, connections[DEFAULT_DB_ALIAS].ops
    fields = [field for field in model._meta.concrete_fields if field.name != "record"]
    converters = [
        (place, column, convert)
        for place, column in enumerate(field.get_col(table) for field in fields)
        for convert in operations.get_db_converters(column)
        + column.get_db_converters(operations.connection)
    ]
    columns = ", ".join(operations.quote_name(str(field.column)) for field in fields)
    return f"SELECT {columns} FROM {table}", [field.attname for field in fields], converters
