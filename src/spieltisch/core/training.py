"""What `spieltisch train` needs of a game. It supplies the workers, the files and the rounds."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]
"""A net's weights, or the examples of one game, as an .npz file holds them."""


class Training(ABC):
    """It is pickled for the workers, which run all but `fit` and so need no PyTorch.

    Seeds are random numbers of 63 bits, so they never meet those that measure a bot.
    """

    weights_file: Path
    """The weights that the package plays with."""
    batch: int = 1
    """The most seeds that a worker gets at once. Games played side by side can share batches."""

    @abstractmethod
    def play(self, seeds: Sequence[int], pool: Sequence[Arrays]) -> list[dict[str, Any]]:
        """For each seed a game to learn from: a saved game, with any keys that `examples` needs.

        The seed also picks the seats, the options and the players. `pool` has the generations that
        won their place, the newest last, and is empty when training starts from nothing.
        """

    @abstractmethod
    def examples(self, game: dict[str, Any]) -> Arrays:
        """The inputs and targets that one game gives."""

    @abstractmethod
    def fit(self, weights: Arrays | None, games: Sequence[Arrays], seed: int) -> Arrays:
        """New weights, from the last ones if there are any. The newest games come last."""

    @abstractmethod
    def trial(self, seeds: Sequence[int], challenger: Arrays, holder: Arrays) -> list[float]:
        """By how much the challenger outscores the holder on each deal, as a share of a score."""


def read_arrays(path: Path) -> Arrays:
    with np.load(path) as file:
        return dict(file)
