"""Where the games are played: on this machine's cores, or on a Dask cluster.

Either way a process plays one game at a time, and is ended if a bot in it never answers.
"""

import multiprocessing
import os
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from functools import partial
from pathlib import Path

from spieltisch.arena.entrants import ArenaError, find_bot
from spieltisch.arena.fixtures import Fixture
from spieltisch.arena.referee import Outcome, overrun, play
from spieltisch.workers import Overrun, WorkerDied, WorkerPool, cores

CONNECT_SECONDS = 10
START_SECONDS = 600
"""Long, because importing a bot may load a model."""
LARGEST_BATCH = 20
"""Of the games that share one task on a cluster, and so the start of one process."""


def play_all(
    fixtures: Sequence[Fixture], jobs: int | None = None, scheduler: str | None = None
) -> Iterator[Outcome]:
    """Yield each outcome as its game ends."""
    if scheduler is not None:
        return _on_cluster(fixtures, scheduler)
    return _on_cores(fixtures, min(jobs or cores(), len(fixtures) or 1))


def _on_cores(fixtures: Sequence[Fixture], jobs: int) -> Iterator[Outcome]:
    bots = sorted({name for fixture in fixtures for name in fixture.bots})
    workers = WorkerPool(jobs, partial(_prepare_worker, bots), START_SECONDS)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(jobs) as threads:
        try:
            for future in as_completed(
                threads.submit(_supervise, workers, fixture, Path(folder, str(number)))
                for number, fixture in enumerate(fixtures)
            ):
                yield future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            workers.shutdown()


def _supervise(workers: WorkerPool, fixture: Fixture, journal: Path) -> Outcome:
    """The journal shows that the game goes on, and what is left of it if it does not."""

    def written() -> int | None:
        return journal.stat().st_size or None

    journal.touch()
    try:
        return workers.run(fixture.patience, _play, fixture, journal, progress=written)
    except Overrun as error:
        if error.progress is None:
            raise ArenaError(f"A process did not begin its game: {error}.") from None
        return overrun(fixture, journal.read_bytes()[: error.progress])
    except WorkerDied:
        raise ArenaError("A process died in a game: a bot crashed it, or memory ran out.") from None
    finally:
        journal.unlink()


def _prepare_worker(bots: Iterable[str]) -> None:
    os.dup2(2, 1)  # what a bot prints must not get into the results
    sys.stdout = sys.stderr
    for name in bots:
        with suppress(ArenaError):  # the first game reports it
            find_bot(name)


def _play(fixture: Fixture, journal: Path) -> Outcome:
    with journal.open("wb", buffering=0) as file:
        return play(fixture, file.write)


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
        threads = sum(client.nthreads().values()) or len(fixtures)
        size = min(len(fixtures) // (3 * threads + 1) + 1, LARGEST_BATCH)
        batches = (fixtures[start : start + size] for start in range(0, len(fixtures), size))
        futures = [client.submit(_play_batch, batch, pure=False) for batch in batches]
        done, had_workers = distributed.as_completed(futures, loop=client.loop), True
        try:
            while not done.is_empty():
                if done.has_ready():
                    yield from next(done).result()
                    continue
                # This is no error, since a cluster may start its workers only when it has tasks.
                if not (has_workers := bool(client.nthreads())) and had_workers:
                    print(f"The cluster at {address} has no worker. Waiting.", file=sys.stderr)
                had_workers = has_workers
                time.sleep(0.25)
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise ArenaError(f"The cluster at {address} lost a game: {error}") from None


def _play_batch(fixtures: Sequence[Fixture]) -> list[Outcome]:
    """In a process of their own, since a Dask worker's threads share the `random` module."""
    # A daemon may have no children, lest they be orphaned. Ours end with their parent.
    multiprocessing.current_process().daemon = False
    return list(_on_cores(fixtures, 1))


def _modules_from_here() -> list[Path]:
    """The imported files of the current folder, each after those that it needs."""
    files = (vars(module).get("__file__") for module in list(sys.modules.values()) if module)
    return [path for file in files if file and (path := Path(file)).parent == Path.cwd()]
