"""The threads that may use the database. They are few and last, and so do their connections."""

import asyncio
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from itertools import chain
from typing import Any, ParamSpec, TypeVar

from django.db import close_old_connections

from spieltisch.web.common.limits import caller

P = ParamSpec("P")
T = TypeVar("T")


class FairExecutor(ThreadPoolExecutor):
    """The visitors' addresses take turns, so that a hundred tasks of one do not delay another's.

    The address is part of the context, which all that follows from a request inherits.
    """

    def __init__(self, threads: int, name: str) -> None:
        super().__init__(threads, name)
        self._queues: dict[str | None, deque[tuple[Future[Any], Callable[[], Any]]]] = {}
        self._turn_lock = threading.Lock()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future, task = Future[T](), partial(copy_context().run, partial(fn, *args, **kwargs))
        with self._turn_lock:
            self._queues.setdefault(caller.get(), deque()).append((future, task))
        super().submit(self._run_next)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait, cancel_futures=cancel_futures)
        with self._turn_lock:
            for future, _task in chain(*self._queues.values()) if cancel_futures else ():
                future.cancel()

    def _run_next(self) -> None:
        with self._turn_lock:
            address = next(iter(self._queues))
            tasks = self._queues.pop(address)
            future, task = tasks.popleft()
            if tasks:
                self._queues[address] = tasks  # now last
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(task())
            except BaseException as error:
                future.set_exception(error)


REQUESTS = FairExecutor(8, "request")
"""Several, since a request may wait: for the disk or a lock."""
HINTS = FairExecutor(4, "hint")
"""A hint waits for a bot, and no move may wait behind it."""
BACKGROUND = FairExecutor(2, "background")
FILES = FairExecutor(1, "files")
"""A long game takes seconds to read or to export."""
SENDING = FairExecutor(1, "sending")
"""The test of an alert waits for another server."""
DRAWING = FairExecutor(1, "drawing")
"""Drawing for sockets only computes, so more threads would just take turns."""


def in_thread(pool: FairExecutor, function: Callable[P, T]) -> Callable[P, Awaitable[T]]:
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        close_old_connections()  # those that have failed
        return function(*args, **kwargs)

    async def run(*args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(pool.submit(call, *args, **kwargs))

    return run


_pools: dict[object, FairExecutor] = {}


def served_by(pool: FairExecutor) -> Callable[[T], T]:
    """Marks a view that is to keep off the threads of other requests."""

    def mark(view: T) -> T:
        _pools[view] = pool
        return view

    return mark


def pool_of(view: object) -> FairExecutor:
    return _pools.get(view, REQUESTS)
