"""Whose work comes first. The workers are stood in for, so that only the order counts."""

import asyncio
import threading
from contextlib import contextmanager
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from spieltisch.web.common import limits, threads
from spieltisch.web.database.failures import Cause, NotStored
from spieltisch.web.live import autoplay, hints, pools
from spieltisch.web.review import analysis
from spieltisch.web.tables import moves
from spieltisch.web.tables.loading import load
from spieltisch.web.tables.opening import REMOTE, Occupant
from tests.web.tables import HOST, at, sit_down

PATIENCE = 30
EASY = Occupant("bot", "easy")


@contextmanager
def occupied(*executors):
    """All their threads are busy, and whatever is submitted waits."""
    go_on = threading.Event()
    for executor in executors:
        begun = threading.Barrier(executor._max_workers + 1)
        for _thread in range(executor._max_workers):
            executor.submit(lambda begun=begun: (begun.wait(), go_on.wait()))
        begun.wait(PATIENCE)
    try:
        yield
    finally:
        go_on.set()


@pytest.fixture(autouse=True)
def no_processes(monkeypatch, settings):
    settings.BOT_PACE = 0
    # The tests' database is in memory, where a read fails while another thread writes.
    monkeypatch.setattr(autoplay, "BACKGROUND", threads.FairExecutor(1, "test"))
    for pool in pools.PEOPLE, pools.BOTS:
        monkeypatch.setattr(pool.workers, "run", lambda _patience, task, *given: task(*given))


def test_visitors_take_turns():
    executor, order, tasks = threads.FairExecutor(1, "test"), [], []
    with occupied(executor):
        for address, count in ("a", 4), ("b", 2), ("c", 1):
            with limits.serving(address):
                tasks += [executor.submit(order.append, address) for _task in range(count)]
        assert tasks[3].cancel()
    executor.shutdown()
    assert "".join(order) == "abcaba"


def test_what_a_task_sets_going_counts_for_the_same_visitor():
    executor, order = threads.FairExecutor(1, "test"), []
    with occupied(executor), limits.serving("a"):
        executor.submit(order.append, "a")
        threads.BACKGROUND.submit(executor.submit, order.append, "a, later").result()
        with limits.serving("b"):
            executor.submit(order.append, "b")
    executor.shutdown()
    assert order == ["a", "b", "a, later"]


@pytest.mark.django_db(transaction=True)
def test_a_persons_opponent_and_a_hint_wait_neither_for_tables_of_bots_nor_for_reviews():
    only_bots = [sit_down("18chesapeake", [EASY] * 2).table.id for _table in range(5)]
    with_person = sit_down("18chesapeake", [EASY, REMOTE]).table.id
    assert autoplay._waiting_tables()[0] == with_person

    async def play():
        player = autoplay.Autoplay()
        for table_id in *only_bots, with_person:
            player.wake(table_id)
        await asyncio.wait_for(player._tasks[with_person], PATIENCE)
        player.stop()

    with occupied(pools.BOTS, pools.REVIEWS):
        asyncio.run(play())
        hints.give_hint(load(with_person), at(1), 1)
        assert hints.standing_hint(load(with_person))
        assert [load(table_id).table.version for table_id in only_bots] == [0] * 5


@pytest.mark.django_db
def test_the_sweep_reads_no_seat_of_a_table_that_does_not_wait():
    with CaptureQueriesContext(connection) as queries:
        autoplay._waiting_tables()
    with connection.cursor() as cursor:
        plan = cursor.execute(f"EXPLAIN QUERY PLAN {queries[0]['sql']}").fetchall()
    scans = [step for *_ids, step in plan if step.startswith("SCAN")]
    assert scans == ["SCAN tables_table USING INDEX bots_due"]


@pytest.mark.django_db
def test_a_review_is_queued_once_and_stays_due_if_it_cannot_be_stored(monkeypatch, caplog):
    loaded = moves.play(sit_down("18chesapeake"), HOST, 0, {"type": "end_game"})
    analysis.analysis_of(loaded)
    queued = []

    def disk_full(_loaded):
        raise NotStored(Cause.FULL)

    monkeypatch.setattr(pools.REVIEWS, "submit", lambda *task: queued.append(partial(*task)))
    monkeypatch.setattr(analysis, "advance", disk_full)
    monkeypatch.setattr(analysis, "close_old_connections", lambda: None)
    for _change in range(3):
        analysis.carry_on(loaded)
    queued.pop()()
    assert (queued, "Traceback" in caplog.text) == ([], False)
    analysis.carry_on(loaded)
    assert len(queued) == 1


def test_a_pool_that_shuts_down_lets_go_of_whoever_waits_for_it():
    pool, release = threads.FairExecutor(1, "test"), threading.Event()
    pool.submit(release.wait)
    queued = pool.submit(int)
    pool.shutdown(wait=False, cancel_futures=True)
    release.set()
    assert queued.cancelled()
