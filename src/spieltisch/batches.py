"""Many tasks at once, for the arena and for training: on this machine's cores, or on Dask."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from functools import partial
from math import inf
from pathlib import Path
from typing import Any, Protocol, TypeVar

from spieltisch.workers import Overrun, WorkerDied, WorkerPool, cores

T = TypeVar("T")

CONNECT_SECONDS = 10
START_SECONDS = 600
"""Long, because importing a bot may load a model."""


class BatchError(Exception):
    """Why the tasks cannot be done there."""


class Workers(Protocol):
    def each(self, job: Callable[[Any], T], tasks: Sequence[Any]) -> Iterator[tuple[int, T]]:
        """Yield each task's index and result, as it is done."""


@contextmanager
def start_workers(jobs: int | None, scheduler: str | None = None) -> Iterator[Workers]:
    """One job is done in this process."""
    if scheduler is None and (jobs or cores()) == 1:
        yield _Here()
        return
    with closing(Cores(jobs or cores()) if scheduler is None else Cluster(scheduler)) as workers:
        yield workers


class _Here:
    def each(self, job: Callable[[Any], T], tasks: Sequence[Any]) -> Iterator[tuple[int, T]]:
        return enumerate(map(job, tasks))


class Cores:
    def __init__(self, jobs: int, initializer: Callable[[], object] | None = None) -> None:
        self.pool = WorkerPool(jobs, initializer, START_SECONDS)
        self._threads = ThreadPoolExecutor(jobs)

    def each(self, job: Callable[[Any], T], tasks: Sequence[Any]) -> Iterator[tuple[int, T]]:
        try:
            yield from self.supervised(partial(self.pool.run, inf, job), tasks)
        except (WorkerDied, Overrun):
            raise BatchError("A process died or did not start, perhaps out of memory.") from None

    def supervised(self, call: Callable[[Any], T], tasks: Sequence[Any]) -> Iterator[tuple[int, T]]:
        """The same for a function that runs here, and hands its task to `pool` by itself."""
        futures = {self._threads.submit(call, task): n for n, task in enumerate(tasks)}
        for future in as_completed(list(futures)):
            yield futures.pop(future), future.result()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self.pool.shutdown()
        self._threads.shutdown()


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise BatchError("--scheduler needs Dask: pip install 'spieltisch[dask]'") from None
        self._address = address
        try:
            self._client = distributed.Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise BatchError(f"No Dask scheduler answers at {address}: {error}") from None

    @property
    def threads(self) -> int:
        return sum(self._client.nthreads().values())

    def upload(self, module: Path) -> None:
        self._client.upload_file(str(module))

    def each(self, job: Callable[[Any], T], tasks: Sequence[Any]) -> Iterator[tuple[int, T]]:
        import distributed

        client, name = self._client, f"The cluster at {self._address}"
        futures = {client.submit(job, task, pure=False): n for n, task in enumerate(tasks)}
        done, had_workers = distributed.as_completed(list(futures), loop=client.loop), True
        try:
            while not done.is_empty():
                if done.has_ready():
                    future = next(done)
                    yield futures.pop(future), future.result()
                    continue
                # This is no error, since a cluster may start its workers only when it has tasks.
                if not (has_workers := bool(self.threads)) and had_workers:
                    print(f"{name} has no worker. Waiting.", file=sys.stderr)
                had_workers = has_workers
                time.sleep(0.1)
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise BatchError(f"{name} lost a game: {error}") from None

    def close(self) -> None:
        self._client.close()
