"""A clock that a test moves, for all the servers of one database."""

from datetime import UTC, datetime, timedelta

import psycopg

from tests.hosting.remote import eventually, sql

AHEAD = """
import datetime, pathlib
from django.utils import timezone
class Ahead:
    def now(tz):
        hours = float(pathlib.Path({file!r}).read_text())
        return datetime.datetime.now(tz) + datetime.timedelta(hours=hours)
timezone.datetime = Ahead
"""


def ask(server, statement, *values):
    """Its database, of either kind. The statement must give rows."""
    if url := server.environment.get("DATABASE_URL"):
        with psycopg.connect(url, options="-c timezone=UTC") as connection:
            return connection.execute(statement, values).fetchall()
    return sql(server.file, statement.replace("%s", "?"), *values)


class Clock:
    def __init__(self, folder):
        self._file, self._hours = folder / "clock", 0
        self._file.write_text("0")
        self.in_a_server = AHEAD.format(file=str(self._file))

    def now(self, later=0):
        return f"{datetime.now(UTC) + timedelta(hours=self._hours + later):%Y-%m-%d %H:%M:%S.%f}"

    def go_on(self, hours, server=None):
        """With a server, it would have been up all along."""
        if server:
            eventually(lambda: not ask(server, "SELECT id FROM alerts_letter"))  # they are leased
            stretch = 'INSERT INTO tables_uptime (start, "end") VALUES (%s, %s) RETURNING id'
            ask(server, stretch, self.now(), self.now(hours))
        self._hours += hours
        self._file.with_suffix(".new").write_text(str(self._hours))
        self._file.with_suffix(".new").replace(self._file)
