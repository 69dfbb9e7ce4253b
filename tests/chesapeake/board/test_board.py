import pickle

import pytest

from spieltisch.chesapeake.board import (
    Board,
    face,
    lay_refusal,
    misfit,
    station_refusal,
    successors,
    upgrades,
)
from spieltisch.chesapeake.components import HEXES, TILES
from tests.chesapeake.routing.plain import passable, random_board, reached_segments

COLORS = ("yellow", "green", "brown", "gray")


def may_lay(board, new):
    """C52, word for word."""
    old = reached_segments(board.lay(new), "B&O")
    here = {ends for hex_id, ends in old if hex_id == new.hex}
    before = {frozenset(f"e{edge}" for edge in path) for path in board.faces[new.hex].paths}
    return bool(here - before)


@pytest.mark.parametrize("seed", range(30))
def test_reach_and_lays_agree_with_following_every_line(seed):
    board = random_board(seed, 40 + seed)
    stops = {
        (hex_id, int(end[1]))
        for hex_id, ends in reached_segments(board, "B&O")
        for end in ends
        if end[0] == "s"
    }
    full = {
        place for place in stops if len(board.holders.get(place, ())) >= board.stop(place).slots
    }
    expected = {p for p in stops - full if passable(board, "B&O", p)}
    expected |= {p for p in stops if board.stop(p).kind == "town"} | set(board.stations["B&O"])
    assert set(board.reach("B&O").open_stops) == expected
    for shown in board.faces.values():
        for new in upgrades(shown) if shown.hex in board.tiles else upgrades(shown)[:2]:
            assert board.connects("B&O", new) == may_lay(board, new), new


def test_a_line_cannot_turn_round_in_a_loop_to_take_the_other_branch_of_a_fork():
    # From Washington through the fork on E9 and on into a loop whose only way out is back.
    loop = {"C9": ("29", 5), "C11": ("7", 2), "B10": ("7", 4)}
    board = Board({"F8": ("X1", 1), "E9": ("24", 1), "D10": ("8", 2)} | loop, {"B&O": (("F8", 0),)})
    reached = {hex_id for hex_id, _ in reached_segments(board, "B&O")}
    assert {"C11", "B10"} <= reached
    assert "E7" not in board.reach("B&O").hexes


def test_the_rules_for_fitting_give_the_printed_lists_of_upgrades():
    for hex_id in ("C9", "C5", "E11", "K3", "F8", "J4"):
        faces = [face(hex_id, None, 0)]
        for old in faces:
            every = [face(hex_id, tile, rotation) for tile in TILES for rotation in range(6)]
            fitting = [new for new in every if not misfit(old, new)]
            assert {new.tile for new in fitting} == set(old.upgrades_to), old
            faces += [new for new in fitting if new.tile not in {each.tile for each in faces}]
    assert not any(upgrades(face(h.id, None, 0)) for h in HEXES.values() if h.color == "red")


@pytest.mark.parametrize(
    ("hex_id", "kept", "swapped"),
    [
        ("H6", "X3/5 X4/1 X5/4", "X3/2"),
        ("J4", "X3/0 X3/4 X4/0 X5/3", "X3/1 X3/3 X4/3 X5/0"),
    ],
)
def test_green_oo_tiles_move_stations_as_in_c54(hex_id, kept, swapped):
    old, found = face(hex_id, None, 0), {(0, 1): [], (1, 0): []}
    for tile in ("X3", "X4", "X5"):
        for rotation in range(6):
            if not misfit(old, new := face(hex_id, tile, rotation)):
                found[successors(old, new)].append(f"{tile}/{rotation}")
    assert found == {(0, 1): kept.split(), (1, 0): swapped.split()}


def test_stations_and_the_reservation_follow_their_city_and_merge():
    board = Board(stations={"PRR": (("H6", 1),)}).lay(face("H6", "X3", 2))
    assert (board.stations["PRR"], board.home("B&O")) == ((("H6", 0),), ("H6", 1))
    board = board.lay(face("H6", "X7", 3))
    assert (board.holders, board.reserved(("H6", 0))) == ({("H6", 0): ("PRR",)}, ("B&O",))
    assert (board.supply("X3"), board.supply("X7"), board.supply("9")) == (1, 1, None)


def test_a_board_is_a_value():
    board = random_board(3, 40)
    before = repr(board)
    board.place("LV", ("J2", 0)).lay(face("L4", "7", 1))
    twin = pickle.loads(pickle.dumps(board))
    assert (twin, hash(twin), twin.links, repr(board)) == (board, hash(board), board.links, before)


BOARD = Board({"G7": ("9", 1), "F8": ("X1", 4), "K3": ("1", 0)}, {"B&O": (("H6", 0),)})


@pytest.mark.parametrize(
    ("lay", "rule"),
    [
        (("Z1", "9", 0), "C47"),
        (("E7", "9", 6), "C47"),
        (("E7", "23", 2), "C47"),
        (("F8", "X6", 0), "C47"),
        (("L2", "9", 0), "C47"),
        (("E7", "99", 0), "C48"),
        (("K5", "1", 0), "C48"),
        (("E7", "57", 2), "C49"),
        (("L4", "9", 0), "C50"),
        (("G7", "23", 0), "C51"),
        (("E7", "9", 0), "C52"),
    ],
)
def test_an_illegal_lay_is_refused_with_its_rule(lay, rule):
    refusal = lay_refusal(BOARD, "B&O", *lay, COLORS[:2])
    assert (refusal.rule, str(refusal)[-1]) == (rule, ".")


def test_a_power_need_not_reach_its_tile():
    assert lay_refusal(BOARD, None, "E7", "9", 0, COLORS) is None


@pytest.mark.parametrize(
    ("place", "rule"),
    [
        (("G7", 0), "C61"),
        (("F8", -1), "C61"),
        (("J4", 0), "C61"),
        (("H6", 1), "C62"),
        (("F2", 0), "C62"),
    ],
)
def test_an_illegal_station_is_refused_with_its_rule(place, rule):
    refusal = station_refusal(BOARD, "B&O", place)
    assert (refusal.rule, str(refusal)[-1]) == (rule, ".")
    assert BOARD.station_sites("B&O") == [("F8", 0)]
