import json

import pytest

from spieltisch.core.files import write_document
from tests.chesapeake.positions import play, walkthrough
from tests.chesapeake.recorded import WALKTHROUGH
from tests.cli.test_files import complaint, run
from tests.core.test_files import SAVED
from tests.shared import shared

BOARD = {
    "name": "Köln",
    "phase": "2",
    "corporation": "B&O",
    "trains": ["2"],
    "tiles": {"G7": ["9", 1], "F8": ["X1", 4]},
    "stations": {"B&O": [["H6", 0]]},
}
ROUTE = {"train": "2", "stops": [["F8", 0], ["H6", 0]], "legs": [["F8", "G7", "H6"]]}


def test_every_run_stands_beside_the_best(tmp_path):
    match = walkthrough(74)
    del match.steps[-1]
    play(match, {"type": "run", "routes": []}).save(path := tmp_path / "game.json")
    assert [line.split() for line in run("routes", path).stdout.splitlines()[1:]] == [
        ["68", "OR", "2.1", "B&O", "60", "60"],
        ["75", "OR", "2.1", "LV", "0", "50", "50"],
        ["1", "of", "2", "runs", "were", "below", "the", "best,", "by", "$50", "in", "all."],
    ]


def test_the_runs_of_a_real_game_are_those_of_its_boards():
    boards = map(json.loads, shared("chesapeake/routes/positions.jsonl").read_text().splitlines())
    expected = {(b["name"], b["played"], b["best"]) for b in boards if "1277@" in b["name"]}
    lines = run("routes", shared("chesapeake/games/real/ches-5p-1277.json")).stdout.splitlines()
    rows = [line.split() for line in lines[1:-1]]
    assert {(f"ches-5p-1277@{r[0]}", int(r[4]), int(r[5])) for r in rows} >= expected != set()


def test_at_an_action_it_shows_the_best_run_there():
    assert run("routes", WALKTHROUGH, "--at", 67).stdout == (
        "B&O: the best run earns $60\n  2-train, $60: F8 - H6\n"
    )
    assert run("routes", WALKTHROUGH, "--at", 83).stdout.count("the best run earns") == 4
    assert "No corporation" in run("routes", WALKTHROUGH, "--at", 0).stdout
    assert "no action 999" in complaint("routes", WALKTHROUGH, "--at", 999)


def test_salamanca_has_no_runs(tmp_path):
    write_document(path := tmp_path / "game.json", SAVED)
    assert "Salamanca" in complaint("routes", path)


@pytest.mark.parametrize(
    ("encoding", "indent"), [("utf-8", None), ("utf-8-sig", None), ("utf-16", None), ("utf-8", 2)]
)
def test_boards_are_read_however_they_were_saved(tmp_path, encoding, indent):
    text = json.dumps(BOARD, indent=indent, ensure_ascii=False) + "\r\n\r\n"
    (path := tmp_path / "boards.jsonl").write_bytes((text * 2).encode(encoding))
    answers = list(map(json.loads, run("routes", "--positions", path).stdout.splitlines()))
    assert answers == [{"name": "Köln", "best": 60, "routes": [ROUTE]}] * 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"phase": "7"}, "no phase '7'"),
        ({"trains": ["8"]}, "no train '8'"),
        ({"trains": ["D", "D", "D"]}, "at most"),
        ({"corporation": "NYC"}, "no corporation"),
        ({"tiles": {"Z1": ["9", 0]}}, "no hex"),
        ({"tiles": {"G7": ["9", 6]}}, "<= 5"),
        ({"tiles": {"G7": ["57", 1]}}, "cannot lie"),
        ({"tiles": {"L4": ["9", 0]}}, "cannot lie"),
        ({"stations": {"B&O": [["G7", 0]]}}, "no city"),
        ({"stations": {"B&O": [["H6", 0], ["H6", 1]]}}, "two stations"),
        ({"name": None}, "name"),
    ],
)
def test_a_bad_board_gets_one_line_that_names_the_cause(tmp_path, change, cause):
    (path := tmp_path / "boards.jsonl").write_text("\n" + json.dumps(BOARD | change))
    line = complaint("routes", "--positions", path)
    assert "boards.jsonl" in line and "line 2" in line and cause in line


@pytest.mark.parametrize("data", [b'{"name": "a', b"\xff\xff\xff", b"[" * 100_000])
def test_a_damaged_file_of_boards_is_refused(tmp_path, data):
    (path := tmp_path / "boards.jsonl").write_bytes(data)
    assert "JSON" in complaint("routes", "--positions", path)
