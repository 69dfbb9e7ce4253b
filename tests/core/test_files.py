"""`load` and `save`, with files as people really have them."""

import gzip
import json
import os
from pathlib import Path

import pytest

import spieltisch
from spieltisch import RecordError
from spieltisch.core.files import MOST_BYTES, read_document
from tests.chesapeake.recorded import WALKTHROUGH

SALAMANCA = read_document(Path(__file__).parent.parent / "salamanca/games/009.json")
SAVED = SALAMANCA | {"actions": SALAMANCA["actions"][:20]}
SAVED["players"] = ["Zoë", "王芳", "<script>alert(1)</script>"]
EXPORT = read_document(WALKTHROUGH)
EXPORT["players"][0]["name"] = "Ζωή"

both_kinds = pytest.mark.parametrize("document", [SAVED, EXPORT], ids=["saved", "export"])


@pytest.fixture
def load(tmp_path):
    def load(content, name="game.json", **how):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        (tmp_path / name).write_bytes(data)
        return spieltisch.load(tmp_path / name, **how)

    return load


@pytest.fixture
def complaint(load):
    def complaint(*file, **how):
        with pytest.raises(RecordError) as error:
            load(*file, **how)
        assert "\n" not in str(error.value) and len(str(error.value).encode()) < 400
        return str(error.value)

    return complaint


@both_kinds
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_the_way_a_file_was_saved_makes_no_difference(load, document, encoding, line_end):
    text = json.dumps(document, ensure_ascii=False, indent="\t", sort_keys=True) + "\n\n"
    assert load(text.replace("\n", line_end).encode(encoding)).record() == load(document).record()


@both_kinds
def test_a_file_named_gz_is_gzipped(load, complaint, document, tmp_path):
    packed = gzip.compress(json.dumps(document).encode())
    match = load(packed, "GAME.JSON.GZ")
    assert match.record() == load(document).record()
    assert "cut off or not gzipped" in complaint(packed[:-30], "game.json.gz")
    assert "cut off or not gzipped" in complaint(document, "game.json.gz")
    match.save(tmp_path / "out.json.gz")
    assert json.loads(gzip.decompress((tmp_path / "out.json.gz").read_bytes())) == match.record()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (json.dumps(SAVED).encode()[:500], "cut off or is not JSON (line 1, column"),
        (b"", "cut off or is not JSON"),
        (json.dumps(SAVED, ensure_ascii=False).encode("cp1252", "replace"), "UTF-8 or UTF-16"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"format": 1, "setup": ' + b"[" * 900 + b"]" * 900 + b"}", "damaged"),
        (b'{"format": ' + b"9" * 5000 + b"}", "not JSON"),
        ([], "neither a saved game nor"),
        ({"name": "Ann"}, "neither a saved game nor"),
        (SAVED | {"format": 2}, "format 2, which needs a newer Spieltisch"),
        (SAVED | {"rules": 2}, "revision 2 of the rules"),
        (SAVED | {"game": "chess"}, "no game 'chess'"),
        (SAVED | {"game": "x" * 9999}, "no game"),
        (SAVED | {"options": {"jokers": True}}, "no option 'jokers'"),
        (SAVED | {"options": {"x" * 9999: True}}, "no option"),
        (SAVED | {"options": {"start_tiles": "yes"}}, "start_tiles"),
        (SAVED | {"players": ["Ann"]}, "for 2 to 5 players, not 1"),
        (SAVED | {"players": ["Zoë", "Zoe\u0308 ", "Ann"]}, "Two players are called Zoë"),
        (SAVED | {"players": ["Ann", "Ben", "\ud800"]}, "control character"),
        (SAVED | {"setup": {}}, "set-up is wrong"),
        (SAVED | {"setup": {"\ud800": 1}}, "set-up is wrong"),
        (SAVED | {"\ud800": 1, "actions": None}, "damaged"),
        (SAVED | {"actions": [{"seat": 0}] * 20_001}, "more than 20,000 actions"),
        (EXPORT | {"actions": [{"type": "log"}] * 20_001}, "more than 20,000 actions"),
        (SAVED | {"actions": [None] * 20_001}, "more than 20,000 actions"),
        (EXPORT | {"actions": [None] * 20_001}, "more than 20,000 actions"),
        (SAVED | {"players": ["Ann", "Ben", "\U0010ffff" * 59 + "\0"]}, "control character"),
        (EXPORT | {"title": "1830"}, "'1830'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_sentence_that_names_the_cause(complaint, content, words):
    assert words in complaint(content)


def test_the_limit_is_on_the_unpacked_size(load, complaint):
    data = json.dumps(SAVED).encode()
    assert len(load(data.ljust(MOST_BYTES)).actions) == 20
    assert "larger than 5 MB" in complaint(data.ljust(MOST_BYTES + 1))
    assert "larger than 5 MB" in complaint(gzip.compress(b" " * 2**20) * 2000, "bomb.json.gz")


def test_the_work_of_unpacking_is_bounded(load, complaint):
    data, nothing = json.dumps(SAVED).encode(), gzip.compress(b"")
    packed = gzip.compress(data[:99]) + gzip.compress(data[99:])
    assert load(packed + bytes(512), "padded.json.gz").record() == SAVED
    assert "larger than 5 MB" in complaint(packed + bytes(MOST_BYTES), "padded.json.gz")
    assert "not gzipped" in complaint(nothing * 1000 + packed, "hollow.json.gz")


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_what_is_no_file_cannot_be_read(tmp_path, name):
    with pytest.raises(RecordError, match="cannot be read"):
        spieltisch.load(tmp_path / name)


def test_an_illegal_move_gives_its_id_its_rule_and_the_game_up_to_it(load):
    first = SAVED["actions"][0]
    with pytest.raises(RecordError, match=r"Action 2 is illegal: .* \(rule S20\)") as error:
        load(SAVED | {"actions": [first, SAVED["actions"][1] | {"value": 77}]})
    assert (error.value.action, error.value.rule) == (2, "S20")
    assert error.value.match.record()["actions"] == [first]


def test_a_move_by_the_wrong_seat_is_refused(complaint):
    assert "The decision is with" in complaint(SAVED | {"actions": SAVED["actions"][:1] * 2})


@both_kinds
def test_until_stops_at_an_action(load, complaint, document):
    assert [len(load(document, until=until).actions) for until in (0, 7)] == [0, 7]
    assert "no action 999" in complaint(document, until=999)
    assert "no action 1000" in complaint(document, until=10**999)
    assert "no action -1" in complaint(document, until=-1)


@pytest.mark.parametrize("limit", ["MOST_ACTIONS", "MOST_BYTES"])
def test_a_game_is_saved_only_if_it_would_open_again(load, tmp_path, monkeypatch, limit):
    match, path = load(SAVED), tmp_path / "long.json"
    match.save(path)
    just_enough = {"MOST_ACTIONS": len(match.actions), "MOST_BYTES": path.stat().st_size}
    monkeypatch.setattr(f"spieltisch.core.files.{limit}", just_enough[limit])
    match.save(path)
    match.play(match.legal_actions()[0])
    with pytest.raises(RecordError, match="too long to save"):
        match.save(path)
    assert spieltisch.load(path).record() == SAVED


def test_a_failed_save_leaves_the_old_file_whole(load, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    match = load(SAVED)
    match.undo()
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        match.save(tmp_path / "game.json")
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]
    assert read_document(tmp_path / "game.json") == SAVED


def test_a_failed_save_names_the_file(load, tmp_path):
    with pytest.raises(FileNotFoundError) as error:
        load(SAVED).save(path := tmp_path / "no folder" / "game.json")
    assert error.value.filename == str(path)


def test_a_private_file_stays_private_when_saved_over(load, tmp_path):
    match, path = load(SAVED), tmp_path / "game.json"
    path.chmod(0o600)
    match.save(path)
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_written_to_and_not_replaced(load, tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        load(SAVED).save(path)
        assert path.is_fifo() and json.load(reader) == SAVED


@pytest.mark.parametrize("field", ["format", "rules"])
def test_an_absurd_version_gets_a_short_sentence(complaint, field):
    assert "newer Spieltisch" in complaint(SAVED | {field: 10**4000})
