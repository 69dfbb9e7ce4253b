"""Where a training run's games are played: here, on this machine's cores, or on a Dask cluster."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from spieltisch.training.folder import TrainingError

T = TypeVar("T")
CONNECT_SECONDS = 10


class Workers(Protocol):
    def __call__(self, job: Callable[[Any], T], tasks: Sequence[Any]) -> Iterator[tuple[int, T]]:
        """Yield each task's index and result, as it is done."""


@contextmanager
def start_workers(jobs: int, scheduler: str | None = None) -> Iterator[Workers]:
    if scheduler is not None:
        with _connect(scheduler) as client:
            yield _Pool(client.get_executor(pure=False))
    elif jobs == 1:
        yield _here
    else:
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _end_on_ctrl_c)
        try:
            yield _Pool(pool)
        except BrokenProcessPool:
            raise TrainingError("A worker died, perhaps for lack of memory.") from None
        finally:
            pool.shutdown(cancel_futures=True)


def _here(job: Callable[[Any], T], tasks: Sequence[Any]) -> Iterator[tuple[int, T]]:
    return enumerate(map(job, tasks))


class _Pool:
    def __init__(self, executor: Executor) -> None:
        self.executor = executor

    def __call__(self, job: Callable[[Any], T], tasks: Sequence[Any]) -> Iterator[tuple[int, T]]:
        futures = {self.executor.submit(job, task): n for n, task in enumerate(tasks)}
        return ((futures.pop(future), future.result()) for future in as_completed(list(futures)))


def _end_on_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise TrainingError("--scheduler needs Dask: pip install 'spieltisch[dask]'") from None
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TrainingError(f"No Dask scheduler answers at {address}: {error}") from None
