"""Keys that wait in memory while nothing can be stored, so that a link still gives its seat."""

import asyncio
import threading
from contextlib import suppress

from cachetools import LRUCache
from django.db import IntegrityError

from spieltisch.web.database.failures import NotStored
from spieltisch.web.database.transactions import storing
from spieltisch.web.tables.models import Key
from spieltisch.web.threads import BACKGROUND, in_thread

RETRY_SECONDS = 2

_waiting: LRUCache[tuple[str, str], frozenset[str]] = LRUCache(10_000)
_lock = threading.Lock()


def give_or_hold(browser: str, table_id: str, token: str) -> None:
    try:
        _store(browser, table_id, token)
    except NotStored:
        with _lock:
            _waiting[browser, table_id] = _waiting.get((browser, table_id), frozenset()) | {token}


def held(table_id: str, browser: str) -> frozenset[str]:
    with _lock:
        return _waiting.get((browser, table_id), frozenset())


def store_held() -> None:
    with _lock:
        waiting = list(_waiting.items())
    for place, tokens in waiting:
        with suppress(IntegrityError):  # the table has been deleted
            for token in tokens:
                _store(*place, token)
        with _lock:
            if _waiting.get(place) == tokens:
                del _waiting[place]


async def keep_storing() -> None:
    while True:
        await asyncio.sleep(RETRY_SECONDS)
        if _waiting:
            with suppress(NotStored):
                await in_thread(BACKGROUND, store_held)()


def _store(browser: str, table_id: str, token: str) -> None:
    with storing():
        Key.objects.get_or_create(browser=browser, table_id=table_id, token=token)
