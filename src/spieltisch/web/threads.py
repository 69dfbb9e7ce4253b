"""The threads that may use the database. They are few and last, and so do their connections."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async

P = ParamSpec("P")
T = TypeVar("T")

REQUESTS = ThreadPoolExecutor(8, "request")
"""Several, since a request may wait: for the disk or a lock."""
HINTS = ThreadPoolExecutor(4, "hint")
"""A hint waits for a bot, and no move may wait behind it."""
BACKGROUND = ThreadPoolExecutor(2, "background")
DRAWING = ThreadPoolExecutor(1, "drawing")
"""Drawing for sockets only computes, so more threads would just take turns."""


def in_thread(pool: ThreadPoolExecutor, function: Callable[P, T]) -> Callable[P, Awaitable[T]]:
    run: Callable[P, Awaitable[T]] = database_sync_to_async(
        function, thread_sensitive=False, executor=pool
    )
    return run


_pools: dict[object, ThreadPoolExecutor] = {}


def served_by(pool: ThreadPoolExecutor) -> Callable[[T], T]:
    """Marks a view that is to keep off the threads of other requests."""

    def mark(view: T) -> T:
        _pools[view] = pool
        return view

    return mark


def pool_of(view: object) -> ThreadPoolExecutor:
    return _pools.get(view, REQUESTS)
