"""The server's worker pools, by priority.

Each priority has workers of its own, so no task waits for one of a lower priority to finish, and
the operating system shares out the cores by niceness.
"""

import os
from functools import partial

from spieltisch.web.common.threads import FairExecutor
from spieltisch.workers import WorkerPool, cores


class Pool(FairExecutor):
    """A thread for each worker. A task is submitted to a thread, and calls `workers.run` there."""

    def __init__(self, name: str, size: int, niceness: int) -> None:
        super().__init__(size, name)
        can_be_nice = hasattr(os, "nice")  # not on Windows
        self.workers = WorkerPool(size, partial(os.nice, niceness) if can_be_nice else None)


WORKERS = min(cores(), 4)

PEOPLE = Pool("people", WORKERS, niceness=0)
"""Hints, and bots at a table where a person has a seat."""
BOTS = Pool("bots", max(WORKERS - 1, 1), niceness=5)
"""Tables of only bots."""
ANALYSES = Pool("analyses", max(WORKERS // 2, 1), niceness=8)
"""The analysis board and the answers to puzzles."""
REVIEWS = Pool("reviews", 1, niceness=10)


def shut_down() -> None:
    for pool in PEOPLE, BOTS, ANALYSES, REVIEWS:
        pool.shutdown(wait=False, cancel_futures=True)
        pool.workers.shutdown()
