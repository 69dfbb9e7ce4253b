"""The puzzles that come with a game. `tools/puzzles` writes their file."""

import gzip
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from spieltisch.web.screens.registry import screen_for

LEVELS = (1, 2, 3)


class Answer(Struct):
    action: dict[str, Any]
    loss: float
    reasons: dict[str, tuple[str, ...]]
    """In each language."""


class Puzzle(Struct):
    key: str
    """From its position, so that progress outlasts a new collection."""
    source: str
    at: int
    area: str
    level: int
    """The highest of `LEVELS` whose bot, of the coaching's `puzzle_bots`, goes wrong."""
    best: Answer
    wrong: list[Answer]


class Collection(Struct):
    records: dict[str, dict[str, Any]] = {}
    """The saved games, by `Puzzle.source`."""
    puzzles: list[Puzzle] = []
    """Easiest first."""


def file_of(game: str) -> Path:
    return screen_for(game).folder / "coaching" / "puzzles.json.gz"


@cache
def collection_of(game: str) -> Collection:
    if not file_of(game).exists():
        return Collection()
    return msgspec.json.decode(gzip.decompress(file_of(game).read_bytes()), type=Collection)
