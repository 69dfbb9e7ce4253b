"""One generation: play games, fit new weights to the latest of them, and try those."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from spieltisch.batches import Workers
from spieltisch.core.training import Arrays, Training
from spieltisch.training.folder import Folder, Generation, read_games, write_arrays, write_games

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much of it is done, and out of how much."""


class Sizes(NamedTuple):
    games: int
    """Played for each generation."""
    window: int
    """How many of the latest games it is fitted to."""
    trials: int
    """The deals that decide whether it is kept. With none, it always is."""


class Trainer:
    def __init__(
        self, training: Training, folder: Folder, sizes: Sizes, workers: Workers, progress: Progress
    ) -> None:
        self.training, self.folder, self.sizes = training, folder, sizes
        self.workers, self.progress = workers, progress
        self._examples: dict[Path, list[Arrays]] = {}

    def next_generation(self) -> Generation:
        """It goes on from whatever an interrupted run has left.

        Fitting starts from the last generation even if that lost, so that nothing learnt is lost.
        """
        folder, number = self.folder, len(self.folder.run.generations) + 1
        pool = folder.pool()
        self._play(number, pool)
        games = self._latest_games()
        if (weights := folder.weights(number)) is None:
            self.progress("fitting", 0, 1)
            (seed,) = self._seeds("fit", number, 1)
            weights = self.training.fit(folder.weights(number - 1), games, seed)
            write_arrays(folder.weights_file(number), weights)
        leads = self._try(number, weights, pool[-1]) if pool else []
        lead = fmean(leads) if leads else 0.0
        error = stdev(leads) / len(leads) ** 0.5 if len(leads) > 1 else 0.0
        generation = Generation(number, len(games), len(leads), lead, error, not leads or lead > 0)
        folder.add(generation)
        return generation

    def _seeds(self, purpose: str, number: int, count: int) -> list[int]:
        chance = Random(f"training {purpose} {self.folder.run.seed} {number}")
        return [chance.getrandbits(63) for _ in range(count)]

    def _batches(self, purpose: str, number: int, count: int) -> dict[int, list[int]]:
        seeds, size = self._seeds(purpose, number, count), self.training.batch
        return {first: seeds[first : first + size] for first in range(0, count, size)}

    def _play(self, number: int, pool: Sequence[Arrays]) -> None:
        due = {
            path: seeds
            for first, seeds in self._batches("play", number, self.sizes.games).items()
            if not (path := self.folder.games_file(number, first)).exists()
        }
        paths, done = list(due), self.sizes.games - sum(map(len, due.values()))
        self.progress("playing", done, self.sizes.games)
        job = partial(self.training.play, pool=pool)
        for n, games in self.workers.each(job, list(due.values())):
            write_games(paths[n], games)
            done += len(games)
            self.progress("playing", done, self.sizes.games)

    def _latest_games(self) -> list[Arrays]:
        window: dict[Path, list[Arrays]] = {}
        unread: dict[Path, list[dict[str, Any]]] = {}
        count = 0
        for path in reversed(self.folder.games_files()):
            if count >= self.sizes.window:
                break
            if path in self._examples:
                window[path] = self._examples[path]
            else:
                unread[path] = read_games(path)
            count += len(window.get(path) or unread[path])
        paths, job = list(unread), partial(_examples_of, self.training)
        for done, (n, examples) in enumerate(self.workers.each(job, list(unread.values())), 1):
            window[paths[n]] = examples
            self.progress("reading games", done, len(paths))
        self._examples = window
        return [game for path in sorted(window) for game in window[path]][-self.sizes.window :]

    def _try(self, number: int, challenger: Arrays, holder: Arrays) -> list[float]:
        batches = list(self._batches("trial", number, self.sizes.trials).values())
        job = partial(self.training.trial, challenger=challenger, holder=holder)
        leads: list[float] = []
        self.progress("trying", 0, self.sizes.trials)
        for _n, results in self.workers.each(job, batches):
            leads += results
            self.progress("trying", len(leads), self.sizes.trials)
        return leads


def _examples_of(training: Training, games: Sequence[dict[str, Any]]) -> list[Arrays]:
    return [training.examples(game) for game in games]
