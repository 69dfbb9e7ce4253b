"""Tells other processes, through Redis, what has changed and who is present.

Nothing here has to arrive: `Hub.check` finds a lost change, and presence is repeated.
"""

import asyncio
import logging
import secrets
import time
from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec
from django.conf import settings

from spieltisch.web.live.hub import Presence, hub
from spieltisch.web.tables.changes import Change

if TYPE_CHECKING:
    from redis.asyncio import Redis
    from redis.asyncio.client import PubSub

log = logging.getLogger(__name__)

CHANNEL = "spieltisch"
REPEAT_SECONDS = 2
SILENT_SECONDS = 10
"""After which a process counts as gone, and its players with it."""


News = tuple[str, int | None]
"""A table, and a seat if only its pages have changed."""


class Bulletin(msgspec.Struct):
    process: str
    changed: set[News]
    present: Presence


class Relay:
    def __init__(self) -> None:
        self.is_cut_off = False
        self._name = secrets.token_hex(8)
        self._changed: set[News] = set()
        self._heard: dict[str, float] = {}
        self._is_connected = False
        self._told: set[bool] = set()

    def tell(self, table_id: str, seat: int | None) -> None:
        if self._is_connected:
            self._changed.add((table_id, seat))
            hub.news.set()

    async def run(self) -> None:
        if not (url := settings.REDIS_URL):
            return
        from redis import ResponseError  # of the extra `cluster`
        from redis.asyncio import Redis

        while True:
            try:
                async with Redis.from_url(url, socket_timeout=SILENT_SECONDS) as redis:
                    await self._converse(redis)
            except* Exception as errors:
                # Once for an outage, and once for a refusal, which may follow one.
                error = errors.exceptions[0]
                if (is_refusal := isinstance(error, ResponseError)) not in self._told:
                    self._told.add(is_refusal)
                    log.warning("no Redis, so some pages lag: %s", error)
                self.is_cut_off, self._is_connected = True, False
            self._forget_the_silent()
            await asyncio.sleep(0.5)

    async def _converse(self, redis: "Redis") -> None:
        async with redis.pubsub(ignore_subscribe_messages=True) as subscription:
            await subscription.subscribe(CHANNEL)
            self._is_connected = True
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._speak(redis))
                tasks.create_task(self._listen(subscription))

    async def _speak(self, redis: "Redis") -> None:
        while True:
            hub.news.clear()
            bulletin, self._changed = Bulletin(self._name, self._changed, hub.here), set()
            await redis.publish(CHANNEL, msgspec.json.encode(bulletin))
            self._forget_the_silent()
            with suppress(TimeoutError):
                async with asyncio.timeout(REPEAT_SECONDS):
                    await hub.news.wait()

    async def _listen(self, subscription: "PubSub") -> None:
        async for message in subscription.listen():
            try:
                bulletin = msgspec.json.decode(message["data"], type=Bulletin)
            except msgspec.DecodeError:
                continue  # another program's: all databases of a Redis share its channels
            # A Redis may take connections and yet refuse the channel, so only an echo counts.
            if bulletin.process == self._name and self.is_cut_off:
                log.info("Redis is back")
                self.is_cut_off, self._told = False, set()
            if bulletin.process != self._name:
                self._heard[bulletin.process] = time.monotonic()
                hub.seat_elsewhere(bulletin.process, bulletin.present)
                for table_id, seat in bulletin.changed:
                    hub.changed(Change(table_id, seat))

    def _forget_the_silent(self) -> None:
        for process, heard in list(self._heard.items()):
            if time.monotonic() - heard > SILENT_SECONDS:
                del self._heard[process]
                hub.seat_elsewhere(process, {})


relay = Relay()
