"""Where the games are played: here, on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from spieltisch.arena.entrants import ArenaError
from spieltisch.arena.fixtures import Fixture
from spieltisch.arena.referee import Outcome, play

CONNECT_SECONDS = 10


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def play_all(
    fixtures: Sequence[Fixture], jobs: int | None = None, scheduler: str | None = None
) -> Iterator[Outcome]:
    """Yield each outcome as its game ends."""
    if scheduler is not None:
        return _on_cluster(fixtures, scheduler)
    jobs = min(jobs or cores(), len(fixtures))
    return _on_cores(fixtures, jobs) if jobs > 1 else map(play, fixtures)


def _on_cores(fixtures: Sequence[Fixture], jobs: int) -> Iterator[Outcome]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker)
    try:
        for future in as_completed([pool.submit(play, fixture) for fixture in fixtures]):
            yield future.result()
    except BrokenProcessPool:
        raise ArenaError("A process died in a game: a bot crashed it, or memory ran out.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, with no traceback
    sys.stdout = sys.stderr  # what a bot prints must not get into the results


def _on_cluster(fixtures: Sequence[Fixture], address: str) -> Iterator[Outcome]:
    try:
        import distributed
    except ImportError:
        raise ArenaError("--scheduler needs Dask: pip install 'spieltisch[dask]'") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ArenaError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        for path in _modules_from_here():
            client.upload_file(str(path))
        futures = [client.submit(play, fixture, pure=False) for fixture in fixtures]
        try:
            for future in distributed.as_completed(futures, loop=client.loop):
                yield future.result()
        except (distributed.KilledWorker, distributed.CancelledError) as error:
            raise ArenaError(f"The cluster at {address} lost a game: {error}") from None


def _modules_from_here() -> list[Path]:
    """The imported files of the current folder, each after those that it needs."""
    files = (vars(module).get("__file__") for module in list(sys.modules.values()) if module)
    return [path for file in files if file and (path := Path(file)).parent == Path.cwd()]
