"""The reads behind every drawing of a page. Building them with the ORM would take most of it."""

from functools import cache
from typing import TypeVar

from django.db import connection, models

from spieltisch.web.tables.models import Key, Message, Row, Seat, Table

M = TypeVar("M", bound=models.Model)


def table(table_id: str) -> Table | None:
    """Its `record` is read only if it is used."""
    return next(iter(_find(Table, "id = %s", table_id)), None)


def seats(table_id: str) -> list[Seat]:
    return _find(Seat, "table_id = %s ORDER BY number", table_id)


def rows(table_id: str, after: int, up_to: int) -> list[Row]:
    where = "table_id = %s AND version > %s AND version <= %s ORDER BY version"
    return _find(Row, where, table_id, after, up_to)


def chat(table_id: str, up_to: int, most: int) -> list[Message]:
    """Newest first."""
    where = "table_id = %s AND version <= %s ORDER BY id DESC LIMIT %s"
    return _find(Message, where, table_id, up_to, most)


def tokens(table_id: str, browser: str) -> list[str]:
    return [key.token for key in _find(Key, "browser = %s AND table_id = %s", browser, table_id)]


def _find(model: type[M], where: str, *values: object) -> list[M]:
    return list(model._default_manager.raw(f"{_select(model)} WHERE {where}", values))


@cache
def _select(model: type[models.Model]) -> str:
    quoted = connection.ops.quote_name
    columns = [field.column for field in model._meta.concrete_fields if field.name != "record"]
    return f"SELECT {', '.join(map(quoted, columns))} FROM {quoted(model._meta.db_table)}"
