"""The threads that may use the database. They are few and last, and so do their connections."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async

P = ParamSpec("P")
T = TypeVar("T")

REQUESTS = ThreadPoolExecutor(8, "request")
"""Several, since a request may wait: for the disk, a lock or a hint."""
BACKGROUND = ThreadPoolExecutor(2, "background")
DRAWING = ThreadPoolExecutor(1, "drawing")
"""Drawing for sockets only computes, so more threads would just take turns."""


def in_thread(pool: ThreadPoolExecutor, function: Callable[P, T]) -> Callable[P, Awaitable[T]]:
    run: Callable[P, Awaitable[T]] = database_sync_to_async(
        function, thread_sensitive=False, executor=pool
    )
    return run
