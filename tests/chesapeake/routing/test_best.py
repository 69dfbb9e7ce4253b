import json
from random import Random

import pytest

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.routing import (
    best,
    best_run,
    has_route,
    revenue,
    run_refusal,
)
from spieltisch.chesapeake.routing.positions import read_positions
from tests.chesapeake.routing.plain import all_routes, exhaustive_best, random_board
from tests.shared import shared

FLEETS = [
    ("2", "222"),
    ("3", "2233"),
    ("4", "334"),
    ("5", "35"),
    ("6", "56"),
    ("6", "4D"),
    ("D", "6D"),
    ("D", "D"),
    ("D", "DD"),
]


def checked_best(board, corporation, trains, phase):
    run = best_run(board, corporation, trains, phase)
    assert run_refusal(board, corporation, trains, run.routes) is None
    assert sum(revenue(board, phase, route) for route in run.routes) == run.revenue
    return run.revenue


def test_every_shared_board_gets_its_best_run():
    data = shared("chesapeake/routes/positions.jsonl").read_bytes()
    for position, line in zip(read_positions(data), data.splitlines(), strict=True):
        board = Board(position.tiles, position.stations)
        found = checked_best(board, position.corporation, position.trains, position.phase)
        assert found == json.loads(line)["best"], position.name


@pytest.mark.parametrize(("phase", "trains"), FLEETS)
def test_random_boards_agree_with_an_exhaustive_search(phase, trains, monkeypatch):
    earnings = set()
    for seed in range(25):
        board = random_board(f"{trains}{seed}", Random(seed).randint(30, 90))
        expected = exhaustive_best(board, "B&O", phase, trains)
        assert checked_best(board, "B&O", trains, phase) == expected, seed
        with monkeypatch.context() as patch:
            patch.setattr(best, "LISTING_LIMIT", 0)
            swept = checked_best(Board(board.tiles, board.stations), "B&O", trains, phase)
        assert swept == expected, seed
        earnings.add(expected)
    assert len(earnings) > 8


@pytest.mark.parametrize("trains", ["D", "5D", "DD"])
def test_the_sweep_agrees_with_the_listing_on_denser_boards(trains, monkeypatch):
    for seed in range(12):
        board = random_board(seed, 150)
        found = []
        for limit in (0, 10**9):
            monkeypatch.setattr(best, "LISTING_LIMIT", limit)
            found.append(checked_best(Board(board.tiles, board.stations), "B&O", trains, "D"))
        assert found[0] == found[1], seed


def test_a_corporation_has_a_route_exactly_if_a_2_train_could_run():
    boards = [random_board(seed, 10) for seed in range(40)]
    found = [has_route(board, "B&O") for board in boards]
    assert found == [bool(all_routes(board, "B&O", "2", "2")) for board in boards]
    assert set(found) == {True, False}


def test_no_train_or_no_station_earns_nothing():
    board = random_board(1, 60)
    assert best_run(board, "B&O", [], "D") == (0, ())
    assert best_run(Board(board.tiles), "B&O", ["D", "D"], "D") == (0, ())
