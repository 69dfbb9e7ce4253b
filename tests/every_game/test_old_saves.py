"""Files written by earlier releases. Add one for each new format, and never change one."""

import json
from pathlib import Path

import pytest

import spieltisch
from spieltisch.catalog import GAMES
from spieltisch.core.files import read_document
from spieltisch.core.match import FORMAT

FOLDER = Path(__file__).parent / "saved"
SAVES = sorted(FOLDER.glob("*.json.gz"))
ENDINGS = json.loads((FOLDER / "endings.json").read_bytes())


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.name)
def test_an_old_save_plays_to_the_same_end(path):
    assert spieltisch.load(path).snapshot() == ENDINGS[path.name]


@pytest.mark.parametrize("game", GAMES)
def test_todays_format_has_samples_with_every_kind_of_action(game):
    rules = GAMES[game].rules
    saves = [
        save
        for save in map(read_document, SAVES)
        if (save["game"], save["format"], save["rules"]) == (game, FORMAT, rules.revision)
    ]
    kinds = {action["type"] for save in saves for action in save["actions"]}
    assert kinds >= {kind.__struct_config__.tag for kind in rules.action_types}
