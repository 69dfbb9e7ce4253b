"""The recorded games: a few kept here, and all of them beside the repository."""

import gzip
import json
from functools import cache
from pathlib import Path

import pytest

from spieltisch.catalog import replay_of
from spieltisch.chesapeake.interop import history
from spieltisch.core.files import read_document
from tests.shared import each_shared, shared

GAMES = Path(__file__).parent / "games"
WALKTHROUGH = GAMES / "walkthrough.json"
KEPT = sorted(GAMES.glob("*.json.gz"))


def name_of(game):
    return Path(game).name.partition(".")[0]


_shared = each_shared("chesapeake/games/*/*.json") + each_shared("chesapeake/games/*/*.json.gz")
each_game = pytest.mark.parametrize(
    "game",
    [*KEPT, *(name for name in _shared if not (GAMES / Path(name).name).exists())],
    ids=name_of,
)


def path_of(game):
    return game if isinstance(game, Path) else shared(game)


def kept(name):
    return read_document(GAMES / f"{name}.json.gz")


def json_lines(path):
    data = path.read_bytes()
    return map(json.loads, (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines())


def lines_for(path, file_name):
    """That game's lines of a file beside it."""
    name = name_of(path)
    return [line for line in _lines(path.with_name(file_name)) if line["game"] == name]


@cache
def _lines(path):
    return list(json_lines(path)) if path.exists() else []


def standing_until(document, last):
    """The export without undo and redo, up to that id."""
    actions = history.standing(history.recorded(document["actions"]))
    return {**document, "actions": [action.form for action in actions if action.id <= last]}


def with_actions(document, *actions):
    return {**document, "actions": [*document["actions"], *actions]}


def opened(document):
    return replay_of(json.loads(json.dumps(document))).run()
