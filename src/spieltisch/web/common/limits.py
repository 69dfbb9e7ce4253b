"""How much one address may ask of one process; docs/hosting.md states the figures."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from cachetools import LRUCache
from django.conf import settings

from spieltisch.core.files import MOST_BYTES, MOST_MEGABYTES
from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import TooLarge, TooMany

log = logging.getLogger(__name__)

UPLOAD_PATHS = ("/open", "/review/open")
ACTIONS_PER_TABLE = 200
WRONG_CODES_PER_HOUR = 30
MOST_HEADER_BYTES = 16 * 1024
MOST_SOCKET_BYTES = 32 * 1024
SOCKET_MESSAGES_PER_MINUTE = 6_000


class Allowance:
    """So many in a period, which may be used all at once and come back evenly."""

    def __init__(self, most: float, seconds: float) -> None:
        self._most, self._rate = most, most / seconds
        self._left: LRUCache[str, tuple[float, float]] = LRUCache(10_000)
        self._lock = threading.Lock()

    def take(self, who: str = "", count: float = 1) -> float:
        """Use so many and give 0, or give the seconds until there are."""
        now, count = time.monotonic(), min(count, self._most)
        with self._lock:
            left, then = self._left.get(who, (self._most, now))
            left = min(self._most, left + (now - then) * self._rate)
            self._left[who] = (left - count if left >= count else left), now
        return max(0, count - left) / self._rate


_requests = Allowance(settings.REQUESTS_PER_MINUTE, 60)
_new_tables = Allowance(settings.TABLES_PER_HOUR, 3600)
_wrong_codes = Allowance(WRONG_CODES_PER_HOUR, 3600)
_log_lines = Allowance(1, 60)
_connections: Counter[str] = Counter()
caller: ContextVar[str | None] = ContextVar("caller", default=None)


@contextmanager
def serving(address: str) -> Iterator[None]:
    """Count a request or a socket for as long as it is open, or raise `TooMany`."""
    wait = _requests.take(address)
    if wait or _connections[address] >= settings.CONNECTIONS_AT_ONCE:
        _note(address, "requests" if wait else "connections")
        raise TooMany(_("Too many requests have come from your address. Wait a moment."), wait)
    _connections[address] += 1
    token = caller.set(address)
    try:
        yield
    finally:
        caller.reset(token)
        _connections[address] -= 1
        if not _connections[address]:
            del _connections[address]


def count_new_table(actions: int = 0) -> None:
    """A long game takes the room and the time of several."""
    address, count = caller.get(), 1 + actions // ACTIONS_PER_TABLE
    if address is not None and (wait := _new_tables.take(address, count)):
        _note(address, "new tables")
        message = _("Too many tables have been opened from your address. Try again later.")
        raise TooMany(message, wait)


@contextmanager
def guessing() -> Iterator[None]:
    """Around the check of a code. It counts unless it ends well."""
    address = caller.get()
    if address is not None and (wait := _wrong_codes.take(address)):
        _note(address, "wrong codes")
        raise TooMany(_("Too many wrong codes have come from your address. Try again later."), wait)
    yield
    if address is not None:
        _wrong_codes.take(address, -1)


def most_bytes(path: str) -> int:
    ordinary: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return ordinary + MOST_BYTES if path in UPLOAD_PATHS else ordinary


def too_large(path: str) -> TooLarge:
    if path in UPLOAD_PATHS:
        return TooLarge(_("The file is larger than {limit} MB.").format(limit=MOST_MEGABYTES))
    message = _("The request is larger than {limit} KB.")
    return TooLarge(message.format(limit=most_bytes(path) // 1024))


def _note(address: str, what: str) -> None:
    if not _log_lines.take(address):
        log.warning("%s is over the limit on %s", address, what)
