"""The reads of every move. The ORM takes longer to write them than they take to run."""

from typing import Any

from django.db import connection


def select(query: str, *values: object) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)  # type: ignore[arg-type]
        return list(cursor)
