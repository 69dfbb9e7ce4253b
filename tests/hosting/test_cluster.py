"""Two processes on PostgreSQL and Redis."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest

from tests.hosting.programs import Redis, postgresql
from tests.hosting.remote import PATIENCE, Page, Table, all_at_once, command, eventually, http
from tests.hosting.test_backups import SAMPLES, assert_holds_the_samples, backup_during_play
from tests.hosting.test_sockets import order_on_a_second_device
from tests.server import Server


@pytest.fixture(scope="module")
def new_database():
    with postgresql() as create:
        yield create


@pytest.fixture(scope="module")
def redis():
    with Redis() as redis:
        yield redis


@pytest.fixture(scope="module")
def pair(tmp_path_factory, new_database, redis):
    shared = {"DATABASE_URL": new_database("spieltisch"), "REDIS_URL": redis.url}
    servers = [Server(tmp_path_factory.mktemp("cluster") / "data", **shared) for _process in "ab"]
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


def test_backups_pass_between_sqlite_and_postgresql(pair, tmp_path):
    database = {"DATABASE_URL": pair[0].environment["DATABASE_URL"]}
    restore = ["restore", SAMPLES / "backup-1.sqlite3", "--replace", "--data", tmp_path]
    replaced = Table.open(pair[0])
    assert command(*restore, **database).stderr == ""
    assert replaced.call("GET").status_code == 404
    assert len(list(tmp_path.glob("backups/before-restore-*"))) == 1
    assert_holds_the_samples(pair[1])

    file, check = backup_during_play(pair[0], tmp_path, **database)
    assert command("restore", file, "--data", tmp_path / "data").returncode == 0
    with Server(tmp_path / "data") as restored:
        check(restored)
        assert_holds_the_samples(restored)
