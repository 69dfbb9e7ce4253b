"""Two processes on PostgreSQL and Redis."""

import json
import shutil
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest

from tests.forked import ForkedServer
from tests.hosting.programs import PostgreSQL, Redis
from tests.hosting.remote import (
    PATIENCE,
    Page,
    Table,
    all_at_once,
    command,
    error_of,
    eventually,
    http,
    sql,
)
from tests.hosting.test_backups import (
    SAMPLES,
    assert_holds_the_samples,
    assert_holds_the_second_samples,
    backup_during_play,
    counts,
)
from tests.hosting.test_sockets import order_on_a_second_device
from tests.server import environment_with


@pytest.fixture(scope="module")
def postgresql():
    with PostgreSQL() as postgresql:
        yield postgresql


@pytest.fixture(scope="module")
def redis():
    with Redis() as redis:
        yield redis


@pytest.fixture(scope="module")
def pair(tmp_path_factory, postgresql, redis):
    shared = {"DATABASE_URL": postgresql.create("spieltisch"), "REDIS_URL": redis.url}
    servers = [
        ForkedServer(tmp_path_factory.mktemp("cluster") / "data", **shared) for _process in "ab"
    ]
    try:
        yield all_at_once([server.start for server in servers])  # both find nothing migrated
    finally:
        for server in servers:
            server.stop()


@pytest.fixture
def tables(pair):
    """One table, as each process serves it."""
    table = Table.open(pair[0])
    return table, table.at(pair[1])


def health(server):
    return http.get(f"{server.url}/health").json()["status"]


def test_of_20_simultaneous_moves_across_two_processes_exactly_one_counts(tables):
    for version in range(1, 4):
        seat, move = tables[0].next_move()
        answers = all_at_once([partial(t.post, "/actions", seat, **move) for t in tables] * 10)
        assert Counter(answer.status_code for answer in answers) == {200: 1, 409: 19}
        assert tables[0].seen_by(seat) == tables[1].seen_by(seat)
        assert tables[0].seen_by()["version"] == version


def test_moves_and_presence_reach_the_other_process(tables):
    here, there = tables
    with Page(there, 1) as ben, ThreadPoolExecutor() as pool:
        with Page(here, 0) as ann:
            for page in ann, ben:
                page.until(lambda shown: shown["present"] == [0, 1])
        ben.until(lambda shown: shown["present"] == [1])
        waiting = pool.submit(there.seen_by, after=0, wait=PATIENCE * 2)
        here.move()
        assert waiting.result()["version"] == 1
        ben.reaches(1)


def test_a_standing_order_shows_on_a_device_at_the_other_process(pair):
    table = Table.open(pair[0], "18chesapeake")
    order_on_a_second_device(table, table.at(pair[1]))


def test_play_goes_on_without_redis_and_pages_catch_up(pair, redis, tables):
    here, there = tables
    with Page(there, 1) as ben:
        redis.kill()
        try:
            here.move(2)
            ben.reaches(2)
            eventually(lambda: [health(server) for server in pair] == ["no redis"] * 2)
        finally:
            redis.start()
        eventually(lambda: [health(server) for server in pair] == ["ok"] * 2)
        with Page(here, 0):
            ben.until(lambda shown: shown["present"] == [0, 1])
        here.move()
        ben.reaches(3)


def test_play_goes_on_after_postgresql_has_dropped_its_connections(pair, tables):
    with psycopg.connect(pair[0].environment["DATABASE_URL"]) as database:
        database.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    assert [table.move()["version"] for table in tables] == [1, 2]


def test_a_redis_that_refuses_the_channel_costs_one_line_with_the_cause(pair, redis):
    server, start = pair[0], len(pair[0].log.read_text())
    redis.call("ACL", "SETUSER", "default", "resetchannels")
    try:
        eventually(lambda: health(server) == "no redis")
        time.sleep(1.2)  # two more tries
        lines = server.log.read_text()[start:].splitlines()
    finally:
        redis.call("ACL", "SETUSER", "default", "allchannels")
    assert len(lines) <= 2  # Redis first drops its subscribers, which may be told too
    assert "permissions" in lines[-1]
    eventually(lambda: [health(server) for server in pair] == ["ok"] * 2)


def assert_is_unreachable(table, seat, move):
    """More moves than there are threads, and all are answered while it lasts."""
    moves = [partial(table.post, "/actions", seat, **move)] * 20
    state, *answers = all_at_once([partial(http.get, f"{table.server.url}/health"), *moves])
    assert state.json() == {"status": "no database", "cause": "unreachable"}
    assert {answer.status_code for answer in (state, *answers)} == {503}
    assert all("cannot reach its database" in answer.json()["message"] for answer in answers)


def test_a_frozen_or_stopped_postgresql_gives_503_and_play_goes_on_after(pair, postgresql, tables):
    table = tables[0]
    seat, move = table.next_move()
    with postgresql.frozen():
        assert_is_unreachable(table, seat, move)
    postgresql.stop()
    try:
        assert_is_unreachable(table, seat, move)
    finally:
        postgresql.start()
    eventually(lambda: [health(server) for server in pair] == ["ok"] * 2)
    assert table.move()["version"] == 1


def test_no_command_chooses_between_two_databases(pair, tables, tmp_path):
    url, backup = pair[0].environment["DATABASE_URL"], SAMPLES / "backup-1.sqlite3"
    restore = ["restore", backup, "--replace"]
    errors = [
        error_of(command(*words, "--data", tmp_path, DATABASE_URL=url))
        for words in (restore, ["backup", tmp_path / "out"], ["tables"], ["serve", "--port", 0])
    ]
    errors.append(error_of(command(*restore, SPIELTISCH_DATA=str(tmp_path), DATABASE_URL=url)))
    assert all(str(tmp_path) in error and "'spieltisch' on PostgreSQL" in error for error in errors)
    assert tables[0].seen_by()["version"] == 0
    assert list(tmp_path.iterdir()) == []


def test_a_database_that_is_not_utf8_is_refused_and_its_tables_can_be_moved(postgresql, tmp_path):
    url = postgresql.create("ascii", "ENCODING SQL_ASCII TEMPLATE template0")
    error = error_of(command("serve", "--port", 0, DATABASE_URL=url))
    assert "SQL_ASCII" in error
    assert "createdb --encoding=UTF8" in error

    url, backup = postgresql.create("earlier"), SAMPLES / "backup-1.sqlite3"
    assert command("restore", backup, DATABASE_URL=url).returncode == 0
    with psycopg.connect(url) as database:
        database.execute(
            "UPDATE pg_database SET encoding = pg_char_to_encoding('SQL_ASCII')"
            " WHERE datname = 'earlier'"
        )
    assert "SQL_ASCII" in error_of(command("tables", DATABASE_URL=url))
    assert command("backup", tmp_path / "out", DATABASE_URL=url).stderr == ""
    for query in "SELECT id, name FROM tables_seat", "SELECT id, created, data FROM tables_row":
        assert rows_of(tmp_path / "out", query) == rows_of(backup, query)


def rows_of(file, query):
    """PostgreSQL puts the keys of JSON into an order of its own."""
    return {
        key: [json.loads(value) if value.startswith("{") else value for value in values]
        for key, *values in sql(file, query)
    }


def test_a_database_of_the_first_release_is_migrated_in_place(postgresql, tmp_path):
    url = postgresql.create("first")
    first = "import django; django.setup(); from django.core.management import call_command as c"
    for app in "tables", "alerts", "orders", "review":
        first += f"; c('migrate', '{app}', '0001', verbosity=0)"
    settings = {"DATABASE_URL": url, "DJANGO_SETTINGS_MODULE": "spieltisch.web.config.settings"}
    subprocess.run([sys.executable, "-c", first], env=environment_with(settings), check=True)
    sample = shutil.copy(SAMPLES / "backup-1.sqlite3", tmp_path)
    with psycopg.connect(url) as database, database.cursor() as cursor:
        for name in counts(sample):
            columns = ", ".join(f'"{row[1]}"' for row in sql(sample, f"PRAGMA table_info({name})"))
            with cursor.copy(f"COPY {name} ({columns}) FROM STDIN") as copy:
                for row in sql(sample, f"SELECT * FROM {name}"):
                    copy.write_row(row)
        cursor.execute("SELECT setval(oid, 1000) FROM pg_class WHERE relkind = 'S'")
    with ForkedServer(tmp_path / "data", DATABASE_URL=url) as server:
        assert_holds_the_samples(server)


def test_a_read_only_postgresql_is_refused_at_the_start(pair):
    url = pair[0].environment["DATABASE_URL"] + "?options=-c%20default_transaction_read_only%3Don"
    assert "It is read-only" in error_of(command("serve", "--port", 0, DATABASE_URL=url))


def test_backups_pass_between_sqlite_and_postgresql(pair, forked, tmp_path):
    database = {"DATABASE_URL": pair[0].environment["DATABASE_URL"], "XDG_DATA_HOME": str(tmp_path)}
    replaced = Table.open(pair[0])
    assert command("restore", SAMPLES / "backup-2.sqlite3", "--replace", **database).stderr == ""
    assert replaced.call("GET").status_code == 404
    assert len(list(tmp_path.glob("spieltisch/backups/before-restore-*"))) == 1
    assert_holds_the_second_samples(pair[1])

    file, check = backup_during_play(pair[0], tmp_path, **database)
    assert command("restore", file, "--data", forked.data).returncode == 0
    check(forked.start())
    assert_holds_the_second_samples(forked)


def test_a_table_can_be_deleted_while_people_chat_and_bots_play(pair):
    for _try in range(8):
        table = Table.open(pair[0], bots=("random", "random", "random"))
        chat = partial(table.at(pair[1]).post, "/chat", "host", text="Bye")
        deleted, *said = all_at_once([partial(table.call, "DELETE", "", "host"), *[chat] * 6])
        assert deleted.status_code == 204
        assert {answer.status_code for answer in said} <= {204, 404}
