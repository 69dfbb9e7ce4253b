"""Saving the arena's games."""

import tempfile
from pathlib import Path

from spieltisch.arena.referee import Outcome
from spieltisch.core.files import write_document


class Archive:
    """Numbers its files on from those in the folder, so that none is overwritten.

    With no folder, a temporary one is made when there is first something to save.
    """

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._taken = 0
        if folder is not None:
            folder.mkdir(parents=True, exist_ok=True)
            numbers = (path.stem.removeprefix("game-") for path in folder.glob("game-*.json"))
            self._taken = max(map(int, filter(str.isdecimal, numbers)), default=0)

    def save(self, outcome: Outcome) -> Path | None:
        if outcome.record is None:
            return None
        self._folder = self._folder or Path(tempfile.mkdtemp(prefix="spieltisch-arena-"))
        path = self._folder / f"game-{self._taken + outcome.number + 1:04}.json"
        write_document(path, outcome.record)
        return path
