"""The SQL of every move. The ORM takes longer to write it than it takes to run."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django.db import connection


def select(query: str, *values: object) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)  # type: ignore[arg-type]
        rows = cursor.fetchall()
    return [tuple(map(_in_utc, row)) if datetime in map(type, row) else row for row in rows]


def insert(table: str, values: Mapping[str, object]) -> None:
    marks = ", ".join(["%s"] * len(values))
    _write(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", *values.values())


def update(table: str, values: Mapping[str, object], where: Mapping[str, object]) -> int:
    """Gives the number of rows that matched."""
    sets, tests = (" = %s, ".join(values), " = %s AND ".join(where))
    query = f"UPDATE {table} SET {sets} = %s WHERE {tests} = %s"
    return _write(query, *values.values(), *where.values())


def _write(query: str, *values: object) -> int:
    stored = connection.ops.adapt_datetimefield_value
    given = [stored(value) if isinstance(value, datetime) else value for value in values]
    with connection.cursor() as cursor:
        cursor.execute(query, given)  # type: ignore[arg-type]
        return int(cursor.rowcount)


def _in_utc(value: object) -> object:
    """All times are stored so, but SQLite does not say it."""
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value
