"""A deadline in two processes and across a restart, under a clock that the test moves."""

import re
import time
from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from tests.hosting.programs import PostgreSQL
from tests.hosting.pushing import PushService
from tests.hosting.remote import Page, Table, all_at_once, eventually, running_first
from tests.server import Server

CLOCK = """
import datetime, pathlib
from django.utils import timezone
def now(real=timezone.now):
    return real() + datetime.timedelta(hours=float(pathlib.Path({file!r}).read_text()))
timezone.now = now
"""


@pytest.fixture
def database():
    with PostgreSQL() as postgresql:
        yield {"DATABASE_URL": postgresql.create("spieltisch")}


def test_each_reminder_and_the_stand_in_come_once_and_downtime_does_not_count(database, tmp_path):
    clock = tmp_path / "clock"
    clock.write_text("0")

    def ask(statement):
        with psycopg.connect(database["DATABASE_URL"]) as connection:
            return connection.execute(statement).fetchall()

    def set_clock(hours, is_up=True):
        """While the servers are up, they would have beaten all along."""
        eventually(lambda: not ask("SELECT id FROM alerts_letter"))  # or its lease would run out
        then = f"{datetime.now(UTC) + timedelta(hours=hours):%Y-%m-%d %H:%M:%S}+00"
        if is_up:
            latest = "(SELECT max(id) FROM tables_uptime)"
            ask(f"UPDATE tables_uptime SET \"end\" = '{then}' WHERE id = {latest} RETURNING id")
        clock.with_suffix(".new").write_text(str(hours))
        clock.with_suffix(".new").replace(clock)

    def log():
        time.sleep(0.5)  # for a second one, if it were to come
        return ann.do("look").json()["regions"]["log"]

    with PushService() as service:
        code = CLOCK.format(file=str(clock)) + service.in_a_server
        settings = database | running_first(tmp_path, code) | {"SPIELTISCH_ALERTS_AFTER": "0.2"}
        pair = [Server(tmp_path / "data", **settings) for _process in "ab"]
        try:
            all_at_once([server.start for server in pair])
            table = Table.open(pair[0], "18chesapeake")
            ann = Page(table, 0)
            key = re.search('data-key="(.+?)"', ann.request("GET", "/me/").text)[1]
            ann.send("/me/alerts/push", subscription=service.subscription("ann"))
            Page(table, "host").do("time", hours=24)
            assert "it is your turn" in service.next()[2]["body"]
            eventually(lambda: ask("SELECT id FROM tables_uptime"))
            set_clock(13)
            assert "running out" in service.next()[2]["body"]
            assert log().count("Ann is reminded") == 1

            all_at_once([server.stop for server in pair])
            set_clock(113, is_up=False)
            all_at_once([server.start for server in pair])
            eventually(lambda: len(ask("SELECT DISTINCT start FROM tables_uptime")) > 1)
            assert (log().count("Ann is reminded"), table.seen_by()["to_act"]) == (1, 0)
            set_clock(123.5)
            assert service.next()[1] == key
            assert (log().count("Ann is reminded"), table.seen_by()["to_act"]) == (2, 0)
            set_clock(124.5)
            assert "your time ran out" in service.next()[2]["body"]
            eventually(lambda: table.seen_by()["to_act"] == 1)
            assert log().count("Ann is out of time") == 1
            assert ask("SELECT kind FROM tables_row ORDER BY version") == [
                ("time",),
                ("stand_in",),
                ("move",),
            ]
            assert service.received.empty()
        finally:
            for server in pair:
                server.stop()
    assert "Traceback" not in pair[0].log.read_text()
