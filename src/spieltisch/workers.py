"""Worker processes with a time-out, for the server, the arena and training."""

import multiprocessing
import os
import queue
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import suppress
from typing import Any, TypeVar

import pebble

T = TypeVar("T")

pebble.CONSTS.term_timeout = 0.2  # a worker has nothing to save, and a stopped one needs SIGKILL


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Overrun(TimeoutError):
    def __init__(self, patience: float, progress: int | None) -> None:
        super().__init__(f"no answer within {patience:g} seconds")
        self.progress = progress


class WorkerDied(ConnectionError):
    pass


class WorkerPool:
    """Workers start when first needed, and the one used last is used first.

    Each is a pebble pool of one, and the time is kept here: pebble's clock starts only when a
    worker takes its task, and one stopped worker can hold the lock that a pool's workers share.
    """

    def __init__(
        self, size: int, initializer: Callable[[], object] | None = None, start_seconds: float = 60
    ) -> None:
        self._initializer, self._start_seconds = initializer, start_seconds
        self._started: set[pebble.ProcessPool] = set()
        self._idle: queue.LifoQueue[pebble.ProcessPool | None] = queue.LifoQueue()
        for _worker in range(size):
            self._idle.put(None)
        self._is_shut_down = False

    def run(
        self,
        patience: float,
        function: Callable[..., T],
        *arguments: Any,
        progress: Callable[[], int | None] = lambda: 0,
    ) -> T:
        """Raises what the function raises, `Overrun`, `WorkerDied`, or `CancelledError` if closed.

        The patience begins anew whenever `progress` changes. While the worker is starting, or
        `progress` gives None, `start_seconds` holds in its place.
        """
        worker = self._idle.get()
        try:
            if worker is None or not worker.active:
                self._end(worker)
                spawn = multiprocessing.get_context("spawn")
                worker = pebble.ProcessPool(1, 0, _prepare, [self._initializer], spawn)
                self._started.add(worker)
                # Unpickling the function imports its module, which is part of starting.
                self._wait(worker, patience, callable, (function,), lambda: None)
            return self._wait(worker, patience, function, arguments, progress)
        except (WorkerDied, BrokenExecutor, pebble.ProcessExpired) as error:
            was_stopped = self._is_shut_down or worker not in self._started
            self._end(worker)
            raise (CancelledError() if was_stopped else WorkerDied(str(error))) from error
        finally:
            self._idle.put(worker)

    def _wait(
        self,
        worker: pebble.ProcessPool,
        patience: float,
        function: Callable[..., T],
        arguments: tuple[Any, ...],
        progress: Callable[[], int | None],
    ) -> T:
        try:
            future = worker.schedule(function, arguments)
        except RuntimeError as error:
            raise WorkerDied(error) from None
        # Ticks are counted, so that the time for which the whole program is suspended is not.
        tick, waited, seen = min(0.1, patience / 10), 0.0, progress()
        while not future.done():
            if self._is_shut_down or not worker.active:
                raise WorkerDied("the worker has ended")
            if waited >= (limit := self._start_seconds if seen is None else patience):
                self._end(worker)
                raise Overrun(limit, seen)
            with suppress(TimeoutError):
                future.exception(tick)
            before, seen = seen, progress()
            waited = waited + tick if seen == before else 0
        return future.result()

    def _end(self, *workers: pebble.ProcessPool | None) -> None:
        ending = []
        for worker in filter(None, workers):
            with suppress(KeyError):  # another thread has ended it
                self._started.remove(worker)
                worker.stop()  # type: ignore[no-untyped-call]
                ending.append(worker)
        for worker in ending:
            worker.join()

    def close(self) -> None:
        """End the workers. The next task starts one again."""
        self._end(*self._started)

    def shutdown(self) -> None:
        """End the workers for good."""
        self._is_shut_down = True
        self.close()


def _prepare(initializer: Callable[[], object] | None) -> None:
    threading.Thread(target=_die_with_the_parent, daemon=True).start()
    if initializer:
        initializer()


def _die_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
