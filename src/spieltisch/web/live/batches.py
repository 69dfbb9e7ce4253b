"""One reading of a table, and one trip to the drawing thread, for the pages that a move wakes."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial
from typing import Any, TypeVar

from spieltisch.web.tables.sitting import Sitting, load
from spieltisch.web.threads import DRAWING, in_thread

T = TypeVar("T")

MOST_PAGES = 8
"""All of a batch wait for its last, so a crowd of spectators takes several."""


class _Batch:
    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.jobs: list[Callable[[Sitting], Any]] = []
        # It starts once the tasks that were woken together have each had their turn.
        self.done = asyncio.create_task(self._run())

    async def _run(self) -> list[Future[Any]]:
        if _filling.get(self.table_id) is self:
            del _filling[self.table_id]
        return await in_thread(DRAWING, self._work)()

    def _work(self) -> list[Future[Any]]:
        sitting = cache(partial(load, self.table_id))
        outcomes = [Future[Any]() for _job in self.jobs]
        for job, outcome in zip(self.jobs, outcomes, strict=True):
            try:
                outcome.set_result(job(sitting()))
            except Exception as error:  # one page's fault is no other's
                outcome.set_exception(error)
        return outcomes


_filling: dict[str, _Batch] = {}


async def with_sitting(table_id: str, job: Callable[[Sitting], T]) -> T:
    """Run `job` on the table as it stands now or later."""
    batch = _filling.get(table_id)
    if batch is None or len(batch.jobs) == MOST_PAGES:
        batch = _filling[table_id] = _Batch(table_id)
    place = len(batch.jobs)
    batch.jobs.append(job)
    result: T = (await asyncio.shield(batch.done))[place].result()
    return result
