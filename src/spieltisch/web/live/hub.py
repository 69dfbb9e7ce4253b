"""Who in this process follows which table. All of it runs on the event loop."""

import asyncio
import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import Error

from spieltisch.web.common.threads import BACKGROUND, in_thread
from spieltisch.web.database.queries import select
from spieltisch.web.tables.changes import Change
from spieltisch.web.tables.loading import LoadedTable

log = logging.getLogger(__name__)

CHECK_SECONDS = 2

Presence = dict[str, list[int]]
"""The seats that have a page open, by table."""


@dataclass(eq=False)
class Follower:
    """A socket or a waiting request."""

    table_id: str
    revision: int | None = None
    """The last one that it has read."""
    is_behind: bool = True
    loaded: LoadedTable | None = None
    """The table, while one move is all that it is behind by."""
    seats: Collection[int] = ()
    source_id: str | None = None
    """For a plan, the game, whose changes can cover it."""
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def fall_behind(self, loaded: LoadedTable | None = None) -> None:
        self.is_behind, self.loaded = True, None if self.is_behind else loaded
        self.woken.set()

    def take_news(self) -> LoadedTable | None:
        loaded, self.is_behind, self.loaded = self.loaded, False, None
        return loaded


class Hub:
    def __init__(self) -> None:
        self._followers: dict[str, set[Follower]] = {}
        self._planners: dict[str, set[Follower]] = {}
        self._elsewhere: dict[str, Presence] = {}
        self.here: Presence = {}
        self.news = asyncio.Event()
        """Set when other processes have something to learn."""
        self.is_closing = False

    @contextmanager
    def following(self, table_id: str) -> Iterator[Follower]:
        follower = Follower(table_id)
        self._followers.setdefault(table_id, set()).add(follower)
        try:
            yield follower
        finally:
            self.seat(follower, ())
            for followers, key in (self._followers, table_id), (self._planners, follower.source_id):
                if key is not None:
                    followers[key].remove(follower)
                    if not followers[key]:
                        del followers[key]

    def follow_source(self, follower: Follower, source_id: str) -> None:
        follower.source_id = source_id
        self._planners.setdefault(source_id, set()).add(follower)

    def changed(self, change: Change) -> None:
        for follower in self._followers.get(change.table_id, ()):
            if change.seat is None or change.seat in follower.seats:
                follower.fall_behind(change.loaded)
        for follower in self._planners.get(change.table_id, ()) if change.seat is None else ():
            follower.fall_behind()

    def present(self, table_id: str) -> list[int]:
        everywhere = (self.here, *self._elsewhere.values())
        return sorted({seat for presence in everywhere for seat in presence.get(table_id, ())})

    def seat(self, follower: Follower, seats: Collection[int]) -> None:
        table_id, follower.seats = follower.table_id, seats
        here = sorted({seat for other in self._followers[table_id] for seat in other.seats})
        if here != self.here.pop(table_id, []):
            self._wake(table_id)
            self.news.set()
        if here:
            self.here[table_id] = here

    def seat_elsewhere(self, process: str, presence: Presence) -> None:
        before = self._elsewhere.pop(process, {})
        if presence:
            self._elsewhere[process] = presence
        for table_id in before.keys() | presence.keys():
            if before.get(table_id) != presence.get(table_id):
                self._wake(table_id)

    async def check(self) -> None:
        """Find the changes that nobody announced, as when Redis is down."""
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            try:
                revisions = await in_thread(BACKGROUND, _revisions)(list(self._followers))
            except Error as error:
                log.warning("could not look for changes: %s", error)
                continue
            for table_id, revision in revisions.items():
                for follower in self._followers.get(table_id, ()):
                    if follower.revision != revision:
                        follower.fall_behind()

    def close(self) -> None:
        """Let waiting requests answer now, so that the server can stop."""
        self.is_closing = True
        for table_id in self._followers:
            self._wake(table_id)

    def _wake(self, table_id: str) -> None:
        for follower in self._followers.get(table_id, ()):
            follower.woken.set()


def _revisions(table_ids: list[str]) -> dict[str, int | None]:
    """None for a table that has been deleted."""
    marks = ", ".join(["%s"] * len(table_ids)) or "NULL"
    stored = select(f"SELECT id, revision FROM tables_table WHERE id IN ({marks})", *table_ids)
    return dict.fromkeys(table_ids) | dict(stored)


hub = Hub()
