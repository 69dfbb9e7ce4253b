"""Moves that nobody clicks."""

import asyncio
import logging
import zlib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.conf import settings
from django.utils import timezone

from spieltisch.web.live.thinking import WORKERS, Thought, thinkers
from spieltisch.web.tables import moves
from spieltisch.web.tables.errors import Missing, Stale
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.progress import By
from spieltisch.web.tables.sitting import Sitting, Visitor, load
from spieltisch.web.threads import BACKGROUND, in_thread

log = logging.getLogger(__name__)

SWEEP_SECONDS = 10

watchers: list[Callable[[Sitting], None]] = []
"""Called outside any request after a table has changed. They may move."""
finders: list[Callable[[], Iterable[str]]] = []
"""They give the ids of tables at which a watcher has work left."""


def consult(sitting: Sitting, level: str) -> Thought:
    """What a bot of that level would play now, from the view of the seat to act."""
    view = sitting.match.view(sitting.match.to_act)
    seed = zlib.crc32(f"{sitting.table.id} {sitting.progress.played}".encode())
    return thinkers.decide(level, seed, view, settings.BOT_PATIENCE)


class Autoplay:
    """Attends to each table that has changed, one task a table."""

    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._due: dict[str, asyncio.Event] = {}
        self._waiters = ThreadPoolExecutor(WORKERS, "bots")

    def wake(self, table_id: str) -> None:
        self._due.setdefault(table_id, asyncio.Event()).set()
        if table_id not in self._tasks:
            self._tasks[table_id] = asyncio.create_task(self._attend(table_id))

    async def sweep(self) -> None:
        """Pick up tables that a restart, another process or a failed write left waiting."""
        while True:
            try:
                for table_id in await in_thread(BACKGROUND, _waiting_tables)():
                    self.wake(table_id)
            except Exception:
                log.exception("could not look for waiting tables")
            await asyncio.sleep(SWEEP_SECONDS)

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        self._waiters.shutdown(wait=False, cancel_futures=True)

    async def _attend(self, table_id: str) -> None:
        try:
            while self._due[table_id].is_set():
                self._due[table_id].clear()
                with suppress(Stale, Missing):
                    await self._move(await in_thread(BACKGROUND, _watch)(table_id))
        except Exception:
            log.exception("table %s: an automatic move failed", table_id)
        finally:
            del self._tasks[table_id], self._due[table_id]

    async def _move(self, sitting: Sitting) -> None:
        table, seat = sitting.table, sitting.match.to_act
        if seat is None or not sitting.is_running or not table.waits_for_bot:
            return
        thought = await asyncio.get_running_loop().run_in_executor(
            self._waiters, consult, sitting, sitting.seats[seat].level
        )
        if not table.hurry:
            since = (timezone.now() - table.changed).total_seconds()
            if (pause := min(settings.BOT_PACE, settings.BOT_PACE - since)) > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._due[table.id].wait(), pause)
                    return  # the table has changed, perhaps to skip this pause
        await in_thread(BACKGROUND, moves.play)(
            sitting,
            Visitor(frozenset([seat])),
            table.version,
            thought.action,
            By.BOT,
            thought.reason,
        )


def _watch(table_id: str) -> Sitting:
    sitting = load(table_id)
    for watcher in watchers:
        watcher(sitting)
    return sitting


def _waiting_tables() -> list[str]:
    for_bots = Table.objects.filter(waits_for_bot=True).values_list("id", flat=True)
    return [*for_bots, *(table_id for finder in finders for table_id in finder())]
