import gzip
import json
from pathlib import Path

import pytest

import spieltisch
from tests.shared import each_shared, shared

GAMES = Path(__file__).parent / "games"


def check_against_trace(path):
    record = json.loads(path.read_bytes())
    trace = gzip.decompress(path.with_suffix(".trace.jsonl.gz").read_bytes()).splitlines()
    match = spieltisch.new(
        "salamanca", record["players"], options=record["options"], setup=record["setup"]
    )
    for after, (action, line) in enumerate(zip(record["actions"], trace, strict=True), start=1):
        match.play(action)
        assert {"after": after, **match.snapshot()} == json.loads(line)
    assert match.is_over
    assert match.record() == record


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.json")), ids=lambda path: path.name)
def test_a_kept_game_matches_its_trace(path):
    check_against_trace(path)


@pytest.mark.parametrize("name", each_shared("salamanca/games/*.json"))
def test_a_recorded_game_matches_its_trace(name):
    check_against_trace(shared(name))
