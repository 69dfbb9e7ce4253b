"""All that a training run has done, on disk. Every file is written whole or not at all."""

import gzip
import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from spieltisch.core.files import write_whole
from spieltisch.core.training import Arrays, read_arrays


class TrainingError(Exception):
    """Why the training cannot go on."""


class Generation(msgspec.Struct, frozen=True):
    number: int
    games: int
    """Those that it was fitted to."""
    trials: int
    lead: float
    """Over the holder in the trials, as a share of a score."""
    error: float
    kept: bool

    def __str__(self) -> str:
        trial = f", {self.lead:+.1%} ± {self.error:.1%} in {self.trials} deals" * bool(self.trials)
        verdict = "kept" if self.kept else "not kept"
        return f"Generation {self.number}: fitted to {self.games} games{trial}: {verdict}"


class Run(msgspec.Struct, frozen=True):
    game: str
    seed: int
    generations: list[Generation]


class Folder:
    """Generation 0 is the weights that the run started from, if there were any."""

    def __init__(self, path: Path, game: str, seed: int, start: Arrays | None) -> None:
        """A run that is already there keeps its own seed and start."""
        self.path, self._run_file = path, path / "run.json"
        if not self._run_file.exists():
            for part in ("games", "weights"):
                (path / part).mkdir(parents=True, exist_ok=True)
            if start is not None:
                write_arrays(self.weights_file(0), start)
            write_whole(self._run_file, msgspec.json.encode(Run(game, seed, [])))
        try:
            self.run = msgspec.json.decode(self._run_file.read_bytes(), type=Run)
        except msgspec.DecodeError as error:
            raise TrainingError(f"{self._run_file} is not a training run's: {error}") from None
        if self.run.game != game:
            raise TrainingError(f"{path} holds a training run of {self.run.game}, not {game}.")

    def add(self, generation: Generation) -> None:
        self.run.generations.append(generation)
        write_whole(self._run_file, msgspec.json.format(msgspec.json.encode(self.run)))

    def weights_file(self, number: int) -> Path:
        return self.path / "weights" / f"{number:04}.npz"

    def weights(self, number: int) -> Arrays | None:
        path = self.weights_file(number)
        return read_arrays(path) if path.exists() else None

    def pool(self) -> list[Arrays]:
        """The generations that won their place, the newest last."""
        numbers = [0, *(each.number for each in self.run.generations if each.kept)]
        return [weights for weights in map(self.weights, numbers) if weights is not None]

    def games_file(self, number: int, first: int) -> Path:
        """For a batch of that generation's games, by the number of the first."""
        return self.path / "games" / f"{number:04}-{first:07}.jsonl.gz"

    def games_files(self) -> list[Path]:
        """The oldest first."""
        return sorted((self.path / "games").glob("*.jsonl.gz"))


def write_arrays(path: Path, arrays: Arrays) -> None:
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **arrays)
    write_whole(path, file.getvalue())


def write_games(path: Path, games: Sequence[dict[str, Any]]) -> None:
    write_whole(path, gzip.compress("".join(json.dumps(game) + "\n" for game in games).encode()))


def read_games(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]
