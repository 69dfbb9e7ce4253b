from itertools import pairwise

import pytest

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.routing import (
    Route,
    best_run,
    extended,
    extensions,
    route_from_legs,
    run_refusal,
    segments,
)
from spieltisch.chesapeake.routing.checks import Misroute
from tests.chesapeake.routing.plain import all_routes, random_board

# Lynchburg leads to both coal hexes, to Charlottesville, and on to Fredericksburg.
TILES = {"C13": ("15", 1), "B12": ("8", 5), "D12": ("57", 1), "E11": ("4", 1)}
BOARD = Board(TILES, {"N&W": (("C13", 0),)})
BLOCKED = BOARD.place("C&O", ("D12", 0))


def routes(*texts):
    """From "3 C13-D12 D12-E11": a train and its legs."""
    words = [text.split() for text in texts]
    return [
        route_from_legs(BOARD, train, [leg.split("-") for leg in legs]) for train, *legs in words
    ]


@pytest.mark.parametrize(
    ("board", "run", "rule", "reason"),
    [
        (BOARD, ["4 C13-D12"], "C66", Misroute.NO_SUCH_TRAIN),
        (BOARD, ["2 C13-D12", "2 C13-B14"], "C66", Misroute.TRAIN_RUNS_TWICE),
        (BOARD, ["2 C13-D12", "3 C13-D12"], "C66", Misroute.TRACK_SHARED),
        (BOARD, ["2"], "C63", Misroute.TOO_FEW_STOPS),
        (BOARD, ["2 C13-D12 D12-E11"], "C64", Misroute.TOO_MANY_STOPS),
        (BOARD, ["2 C13-E11"], "C63", Misroute.NO_TRACK),
        (BOARD, ["2 Z9-C13"], "C63", Misroute.NO_TRACK),
        (BOARD, ["3 C13-D12 D12-C13"], "C46", Misroute.TRACK_TWICE),
        (BOARD, ["3 B14-C13 C13-B12-A13"], "C65", Misroute.AREA_TWICE),
        (BOARD, ["2 D12-E11"], "C63", Misroute.NO_STATION),
        (BLOCKED, ["3 C13-D12 D12-E11"], "C46", Misroute.DEAD_END),
    ],
)
def test_an_illegal_run_is_refused_with_its_rule_and_a_sentence(board, run, rule, reason):
    refusal = run_refusal(board, "N&W", ["2", "3"], routes(*run))
    assert (refusal.rule, refusal.reason) == (rule, reason)
    assert str(refusal).endswith(".")


def test_a_route_may_end_at_a_blocked_city_and_a_run_may_be_empty():
    assert run_refusal(BLOCKED, "N&W", ["3"], routes("3 B14-C13 C13-D12")) is None
    assert run_refusal(BLOCKED, "N&W", ["3"], []) is None


def test_the_stops_must_be_those_that_the_legs_lead_to():
    route = Route("2", (("C13", 0), ("E11", 0)), (("C13", "D12"),))
    assert run_refusal(BOARD, "N&W", ["2"], [route]).reason is Misroute.NO_TRACK


def test_legs_give_their_stops_whichever_way_each_is_written():
    for seed in range(20):
        board = random_board(seed, 60)
        for route in best_run(board, "B&O", ["6"], "6").routes:
            mixed = [leg[::-1] if n % 2 else leg for n, leg in enumerate(route.legs)]
            assert route_from_legs(board, "6", mixed) == route
    assert routes("3 C13-B14 D12-C13")[0].stops == (("B14", 0), ("C13", 0), ("D12", 0))


def test_extending_stop_by_stop_gives_exactly_the_legal_routes():
    for seed in range(6):
        board = random_board(seed, 50)
        growing = [
            Route("4", ((hex_id, stop),), ())
            for hex_id, shown in board.faces.items()
            for stop in range(len(shown.stops))
        ]
        for route in growing:
            growing += [extended(route, leg) for leg in extensions(board, "B&O", route)]
        legal = [route for route in growing if not run_refusal(board, "B&O", ["4"], [route])]
        sides = {
            frozenset(frozenset(pair) for leg in route.legs for pair in pairwise(leg))
            for route in legal
        }
        assert sides == set(all_routes(board, "B&O", "4", "4"))


def test_extensions_keep_off_the_track_of_other_routes():
    start = Route("2", (("C13", 0),), ())
    legs = extensions(BOARD, "N&W", start, routes("3 B14-C13 C13-D12"))
    assert [leg.hexes for leg in legs] == [("C13", "B12", "A13")]


def test_segments_name_the_track_on_each_hex():
    assert list(segments(*routes("2 C13-B12-A13"))) == [
        ("C13", "s0", "e2"),
        ("B12", "e5", "e1"),
        ("A13", "e4", "s0"),
    ]
