"""A deadline in two processes and across a restart, under a clock that the test moves."""

import re
import time

import pytest

from tests.forked import ForkedServer
from tests.hosting.clock import Clock, ask
from tests.hosting.programs import PostgreSQL
from tests.hosting.pushing import PushService
from tests.hosting.remote import Page, Table, all_at_once, eventually, running_first


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    if request.param == "sqlite":
        yield {}
    else:
        with PostgreSQL() as postgresql:
            yield {"DATABASE_URL": postgresql.create("spieltisch")}


def test_each_reminder_and_the_stand_in_come_once_and_downtime_does_not_count(database, tmp_path):
    def log():
        time.sleep(0.5)  # for a second one, if it were to come
        return ann.do("look").json()["regions"]["log"]

    clock = Clock(tmp_path)
    with PushService() as service:
        code = clock.in_a_server + service.in_a_server
        settings = database | running_first(tmp_path, code) | {"SPIELTISCH_ALERTS_AFTER": "0.2"}
        one, other = pair = [ForkedServer(tmp_path / "data", **settings) for _process in "ab"]
        try:
            table = Table.open(one.start(), "18chesapeake")
            ann = Page(table.at(other.start()), 0)
            key = re.search('data-key="(.+?)"', ann.request("GET", "/me/").text)[1]
            ann.send("/me/alerts/push", subscription=service.subscription("ann"))
            Page(table, "host").do("time", hours=24)
            assert "it is your turn" in service.next()[2]["body"]
            clock.go_on(13, one)
            assert "running out" in service.next()[2]["body"]
            assert log().count("Ann is reminded") == 1

            all_at_once([server.stop for server in pair])
            clock.go_on(100)
            back = clock.now()
            all_at_once([server.start for server in pair])
            eventually(lambda: ask(one, "SELECT id FROM tables_uptime WHERE start > %s", back))
            assert (log().count("Ann is reminded"), table.seen_by()["to_act"]) == (1, 0)
            clock.go_on(10.5, one)
            assert service.next()[1] == key
            assert (log().count("Ann is reminded"), table.seen_by()["to_act"]) == (2, 0)
            clock.go_on(1, one)
            assert "your time ran out" in service.next()[2]["body"]
            eventually(lambda: table.seen_by()["to_act"] == 1)
            assert log().count("Ann is out of time") == 1
            kinds = ask(one, "SELECT kind FROM tables_row ORDER BY version")
            assert kinds == [("time",), ("stand_in",), ("move",)]
            assert service.received.empty()
        finally:
            for server in pair:
                server.stop()
    assert "Traceback" not in one.log.read_text()
