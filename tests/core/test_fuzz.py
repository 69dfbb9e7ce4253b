"""Whatever a file or an action holds, the reader takes it or refuses it in one short line."""

import io
import os
from copy import deepcopy
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spieltisch import IllegalAction, RecordError
from spieltisch.catalog import replay_of
from spieltisch.core.files import parse_document, read_document
from tests.chesapeake.recorded import WALKTHROUGH

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 80)),
)

EXPORT = read_document(WALKTHROUGH)
SALAMANCA = read_document(Path(__file__).parents[1] / "salamanca/games/009.json")
SALAMANCA["actions"] = SALAMANCA["actions"][:40]
WORDS = ["undo", "redo", "par", "archived", "player", "company", "B&O", "CV", "H6", "2-0", "a1"]
EXTREMES = [10**4000, -(10**4000), "\ud800", "\x1b[2J\n", "{name}", "x " * 9999, [0] * 9999]
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(WORDS)
    | st.sampled_from(range(len(EXTREMES))).map(EXTREMES.__getitem__),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=4,
)


@cache
def match_of(name):
    return replay_of(SALAMANCA if name == "salamanca" else EXPORT).run()


def spoil(data, node):
    """Replace or remove one value, at any depth."""
    key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
    choice = data.draw(st.integers(0, 5))
    if choice < 4 and node[key] and isinstance(node[key], dict | list):
        spoil(data, node[key])
    elif choice == 5:
        del node[key]
    else:
        node[key] = data.draw(JSON)


def assert_one_line(error):
    assert str(error).isprintable() and 10 < len(str(error)) < 400


@pytest.mark.parametrize("kind", ["export", "salamanca", "18chesapeake"])
@seeded
@given(data=st.data())
def test_a_spoiled_file(kind, data):
    document = deepcopy(EXPORT) if kind == "export" else match_of(kind).record()
    spoil(data, document)
    try:
        match = replay_of(document).run()
    except RecordError as error:
        assert_one_line(error)
    else:
        assert replay_of(match.record()).run().state == match.state


@pytest.mark.parametrize("game", ["salamanca", "18chesapeake"])
@seeded
@given(data=st.data())
def test_a_spoiled_action(game, data):
    actions = match_of(game).actions
    played = data.draw(st.sampled_from(range(len(actions))))
    match, form = match_of(game).at(played), actions[played].as_dict()
    spoil(data, form)
    try:
        match.play(form)
    except IllegalAction as error:
        assert_one_line(error)
        assert match.actions == actions[:played]
    else:
        assert match.actions[:-1] == actions[:played]


@seeded
@given(
    st.sampled_from([b"", b"\x1f\x8b\x08", b"\xff\xfe", b'{"a":']),
    st.binary(),
    st.sampled_from(["game.json", "game.json.gz"]),
)
def test_any_bytes(start, rest, name):
    try:
        assert isinstance(parse_document(io.BytesIO(start + rest), name), dict)
    except RecordError as error:
        assert_one_line(error)
