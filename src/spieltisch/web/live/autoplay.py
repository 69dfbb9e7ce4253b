"""Moves that nobody clicks."""

import asyncio
import logging
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.utils import timezone

from spieltisch.web.common.errors import Missing, RequestError, Stale
from spieltisch.web.common.threads import BACKGROUND, in_thread
from spieltisch.web.database.health import health
from spieltisch.web.live.decisions import Decision, decide
from spieltisch.web.live.pools import BOTS, PEOPLE, Pool
from spieltisch.web.tables import moves
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.loading import LoadedTable, load
from spieltisch.web.tables.models import Seat, Table
from spieltisch.web.tables.rows import By
from spieltisch.web.tables.seats import usual_level

log = logging.getLogger(__name__)

SWEEP_SECONDS = 10

hooks: dict[Callable[[LoadedTable], None], Callable[[LoadedTable], object]] = {}
"""Called outside any request after a table has changed, if their test holds. They may move.

The test runs in the thread that made the move, before any page hears of it, so it must be quick.
"""
finders: list[Callable[[], Iterable[str]]] = []
"""They give the ids of tables at which a hook has work left."""


def is_due(loaded: LoadedTable | None) -> bool:
    """Whether a change may leave anything to do."""
    return not loaded or loaded.table.waits_for_bot or any(test(loaded) for test in hooks.values())


class Autoplay:
    """Attends to each table that has changed, one task a table.

    A table that waits in a pool's queue is there once, and as no more than its id.
    """

    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._due: dict[str, asyncio.Event] = {}

    def wake(self, table_id: str, loaded: LoadedTable | None = None, has_work: bool = True) -> None:
        if not has_work and table_id not in self._tasks:
            return
        due = self._due.setdefault(table_id, asyncio.Event())
        if loaded is None or table_id in self._tasks:
            due.set()
        if table_id not in self._tasks:
            self._tasks[table_id] = asyncio.create_task(self._attend(table_id, loaded))

    async def sweep(self) -> None:
        """Pick up tables that a restart, another process or a failed write left waiting."""
        while True:
            try:
                for table_id in await in_thread(BACKGROUND, _waiting_tables)():
                    if table_id not in self._tasks:
                        self.wake(table_id)
            except Exception as error:
                if not health.diagnose(error):
                    log.exception("could not look for waiting tables")
            await asyncio.sleep(SWEEP_SECONDS)

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def _attend(self, table_id: str, loaded: LoadedTable | None) -> None:
        try:
            while loaded or self._due[table_id].is_set():
                if loaded is None:
                    self._due[table_id].clear()
                with suppress(Stale, Missing):
                    running = in_thread(BACKGROUND, _run_hooks)(table_id, loaded)
                    loaded = None  # any later round is for a later change
                    if pool := await running:
                        await self._move(*await in_thread(pool, _ask_bot)(pool, table_id))
        except RequestError as error:
            log.warning("table %s: an automatic move was refused: %s", table_id, error)
        except Exception as error:
            if not health.diagnose(error):
                log.exception("table %s: an automatic move failed", table_id)
        finally:
            del self._tasks[table_id], self._due[table_id]

    async def _move(self, loaded: LoadedTable, seat: int, decision: Decision) -> None:
        table = loaded.table
        if not table.hurry:
            since = (timezone.now() - table.changed).total_seconds()
            if (pause := min(settings.BOT_PACE, settings.BOT_PACE - since)) > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._due[table.id].wait(), pause)
                    return  # the table has changed, perhaps to skip this pause
        # Where it stands in for a person, its reasons would speak of their hand.
        reason = None if loaded.seats[seat].is_person else decision.reason
        await in_thread(BACKGROUND, moves.play)(
            loaded,
            Access(frozenset([seat])),
            table.version,
            decision.action,
            By.BOT,
            reason,
        )


def _run_hooks(table_id: str, loaded: LoadedTable | None) -> Pool | None:
    """Gives the pool for the bot that is to act, if one is."""
    loaded = loaded or load(table_id)
    for hook in hooks:
        hook(loaded)
    if not _waits_for_bot(loaded):
        return None
    return PEOPLE if loaded.people else BOTS


def _ask_bot(pool: Pool, table_id: str) -> tuple[LoadedTable, int, Decision]:
    loaded = load(table_id)
    if (seat := loaded.match.to_act) is None or not _waits_for_bot(loaded):
        raise Stale
    seed, level = (
        zlib.crc32(f"{table_id} {loaded.history.played}".encode()),
        loaded.seats[seat].level or usual_level(loaded.table.game),
    )
    decision = decide(pool.workers, level, seed, loaded.match.view(seat), settings.BOT_PATIENCE)
    return loaded, seat, decision


def _waits_for_bot(loaded: LoadedTable) -> bool:
    return loaded.is_running and loaded.table.waits_for_bot


def _waiting_tables() -> list[str]:
    """Those with people first, since after a restart each has to be replayed."""
    for_bots = Table.objects.filter(waits_for_bot=True).values_list("id", flat=True)
    people = Seat.objects.filter(table=OuterRef("id"), kind__in=(Seat.Kind.HERE, Seat.Kind.REMOTE))
    with_people = for_bots.filter(Exists(people))  # for a join, SQLite would read every seat
    return [*with_people, *(table_id for finder in finders for table_id in finder()), *for_bots]
