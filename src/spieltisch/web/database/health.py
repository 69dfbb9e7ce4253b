"""Whether the database works: what this process has seen of it, and a probe."""

import asyncio
import logging
from collections.abc import AsyncIterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, Error, connection, connections

from spieltisch.web.database.failures import Cause, cause_in_folder, cause_of
from spieltisch.web.database.sqlite import ServedFile

log = logging.getLogger(__name__)

WATCH_SECONDS = 1
PATIENCE = 4


class Health:
    def __init__(self) -> None:
        self._file: ServedFile | None = None
        self._is_damaged = False
        self._logged: Cause | None = None
        # Its own, since every other thread may be waiting for the database.
        self._thread = ThreadPoolExecutor(1, "health")
        self._probes: dict[bool, Future[Cause | None]] = {}

    def lasting_failure(self) -> Cause | None:
        """After which a write may seem to work and yet be lost."""
        if self._file and self._file.is_gone:
            return self._note(Cause.GONE, f"{settings.SQLITE_FILE}; restart once it is in place")
        is_damaged = self._is_damaged or (self._file and self._file.is_damaged)
        return Cause.DAMAGED if is_damaged else None

    def diagnose(self, error: BaseException) -> Cause | None:
        """The failure of the database behind that error, if that is what it is."""
        cause = cause_of(error)
        if cause is None or not isinstance(error, Error):
            return cause
        if lasting := self.lasting_failure():
            return lasting
        self._is_damaged |= cause == Cause.DAMAGED
        return self._note(cause, str(error).partition("\n")[0])

    async def check(self, writing: bool = True) -> Cause | None:
        """What would keep a move from being stored now. Callers share a probe under way."""
        if lasting := self.lasting_failure():
            return lasting
        if writing not in self._probes or self._probes[writing].done():
            self._probes[writing] = self._thread.submit(self._probe, writing)
        probe = self._probes[writing]
        await asyncio.wait([asyncio.wrap_future(probe)], timeout=PATIENCE)
        if probe.done():
            return probe.result()
        if settings.SQLITE_FILE:
            return self._note(Cause.BUSY, f"locked for {PATIENCE} seconds")
        from spieltisch.web.database.postgresql.base import hang_up  # of the extra `cluster`

        hang_up()
        return self._note(Cause.UNREACHABLE, f"no answer within {PATIENCE} seconds")

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        """For as long as the server runs. Afterwards a SQLite database is whole in its one file."""
        self._file = ServedFile(settings.SQLITE_FILE) if settings.SQLITE_FILE else None
        watch = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            watch.cancel()
            if self._file:
                self._file.make_whole()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if self._file:
                await asyncio.to_thread(self._file.checkpoint)
            else:
                await self.check(writing=False)

    def _probe(self, writing: bool) -> Cause | None:
        database = connections[DEFAULT_DB_ALIAS]
        database.is_probe = True  # type: ignore[attr-defined]
        database.close_if_unusable_or_obsolete()
        try:
            if not writing:
                database.cursor().close()  # which connects, or checks the connection
                return None
            try_writing()
        except Error as error:
            return self.diagnose(error) or self._note(Cause.UNREACHABLE, str(error))
        # One page may still fit where a move does not.
        if self._file and cause_in_folder() == Cause.FULL:
            return self._note(Cause.FULL, str(settings.DATA_FOLDER))
        self.note_success()
        return None

    def note_success(self) -> None:
        if self._logged:
            self._logged = None
            log.info("the database works again")

    def _note(self, cause: Cause, detail: str) -> Cause:
        if cause != self._logged:
            self._logged = cause
            log.error("the database fails (%s): %s", cause, detail)
        return cause


def try_writing() -> None:
    """A write that changes nothing. SQLite would skip such an UPDATE."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA user_version = 0")
        else:
            cursor.execute("UPDATE django_migrations SET app = app WHERE id = 1")


health = Health()
