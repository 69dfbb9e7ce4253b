"""Having the games played: a process plays one at a time, and is ended if a bot never answers."""

import multiprocessing
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from spieltisch.arena.entrants import ArenaError, find_bot
from spieltisch.arena.fixtures import Fixture
from spieltisch.arena.referee import Outcome, overrun, play
from spieltisch.batches import Cluster, Cores
from spieltisch.workers import Overrun, WorkerDied, WorkerPool, cores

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
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Cores(jobs, partial(_prepare_worker, bots))) as here,
    ):
        for _n, outcome in here.supervised(
            lambda n: _supervise(here.pool, fixtures[n], Path(folder, str(n))), range(len(fixtures))
        ):
            yield outcome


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
    with closing(Cluster(address)) as cluster:
        for path in _modules_from_here():
            cluster.upload(path)
        threads = cluster.threads or len(fixtures)
        size = min(len(fixtures) // (3 * threads + 1) + 1, LARGEST_BATCH)
        batches = [fixtures[start : start + size] for start in range(0, len(fixtures), size)]
        for _n, outcomes in cluster.each(_play_batch, batches):
            yield from outcomes


def _play_batch(fixtures: Sequence[Fixture]) -> list[Outcome]:
    """In a process of their own, since a Dask worker's threads share the `random` module."""
    # A daemon may have no children, lest they be orphaned. Ours end with their parent.
    multiprocessing.current_process().daemon = False
    return list(_on_cores(fixtures, 1))


def _modules_from_here() -> list[Path]:
    """The imported files of the current folder, each after those that it needs."""
    files = (vars(module).get("__file__") for module in list(sys.modules.values()) if module)
    return [path for file in files if file and (path := Path(file)).parent == Path.cwd()]
