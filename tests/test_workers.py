import os
import signal
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor
from itertools import count

import psutil
import pytest

from spieltisch.workers import Overrun, WorkerDied, WorkerPool

PATIENCE = 60


@pytest.fixture(scope="module")
def pool():
    pool = WorkerPool(1)
    yield pool
    pool.shutdown()


def test_an_error_is_passed_on_and_the_worker_kept(pool):
    pid = pool.run(PATIENCE, os.getpid)
    with pytest.raises(ZeroDivisionError):
        pool.run(PATIENCE, divmod, 1, 0)
    assert pool.run(PATIENCE, os.getpid) == pid != os.getpid()


def test_progress_renews_the_patience(pool):
    assert pool.run(0.05, time.sleep, 0.2, progress=count().__next__) is None


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs signals")
@pytest.mark.parametrize("is_busy", [False, True], ids=["idle", "busy"])
def test_the_patience_applies_to_a_stopped_worker(pool, is_busy):
    pid = pool.run(PATIENCE, os.getpid)
    if not is_busy:
        os.kill(pid, signal.SIGSTOP)
    task = (os.kill, pid, signal.SIGSTOP) if is_busy else (len, bytes(10**6))  # more than a pipeful
    with pytest.raises(Overrun, match=r"no answer within 0\.1 seconds"):
        pool.run(0.1, *task)
    assert not psutil.pid_exists(pid)


def test_a_worker_that_dies_is_replaced(pool):
    with pytest.raises(WorkerDied):
        pool.run(PATIENCE, os._exit, 9)
    assert pool.run(PATIENCE, abs, -1) == 1


def test_closing_cancels_the_task_at_hand(pool):
    ticks = count()
    pid = pool.run(PATIENCE, os.getpid)

    def close_at_the_first_tick():
        if next(ticks) == 1:
            with ThreadPoolExecutor(1) as thread:
                thread.submit(pool.close)

    with pytest.raises(CancelledError):
        pool.run(PATIENCE, time.sleep, PATIENCE, progress=close_at_the_first_tick)
    assert not psutil.pid_exists(pid)
