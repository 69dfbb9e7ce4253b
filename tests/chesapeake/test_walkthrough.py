import pytest

import spieltisch
from spieltisch.chesapeake.events import PriceMoved, TileLaid, TrainExported
from spieltisch.core.values import phrase
from tests.chesapeake.recorded import WALKTHROUGH


def after(action):
    return spieltisch.load(WALKTHROUGH, until=action)


@pytest.mark.parametrize(
    ("action", "cash", "percent", "treasury", "price", "trains", "phase"),
    [
        (0, 600, 0, 0, 0, (), "2"),
        (9, 500, 10, 0, 0, (), "2"),
        (14, 310, 30, 0, 95, (), "2"),
        (23, 120, 50, 950, 95, (), "2"),
        (36, 120, 50, 950, 95, (), "2"),
        (37, 120, 50, 950, 85, (), "2"),
        (38, 120, 50, 870, 85, ("2",), "2"),
        (46, 120, 50, 870, 85, ("2",), "2"),
        (48, 25, 60, 870, 85, ("2",), "2"),
        (66, 25, 60, 870, 85, ("2",), "2"),
        (69, 61, 60, 870, 95, ("2",), "2"),
        (70, 61, 60, 690, 95, ("2", "3"), "3"),
        (71, 261, 60, 490, 95, ("2", "3"), "3"),
        (83, 261, 60, 490, 95, ("2", "3"), "3"),
    ],
)
def test_a_checkpoint(action, cash, percent, treasury, price, trains, phase):
    view = after(action).view(0)
    bo = view.corporations["B&O"]
    assert (view.cash[0], bo.holdings[0], view.phase) == (cash, percent, phase)
    assert (bo.treasury, bo.price, bo.trains) == (treasury, price, trains)


def test_the_first_tile_is_laid_for_nothing_before_the_price_falls():
    match = after(37)
    laid, *_, moved = match.steps[-1].events
    assert laid == TileLaid("B&O", "G7", "9", 1, 0, False, "F8", None)
    assert moved == PriceMoved("B&O", 95, 85, (2, 3), "withheld")
    assert phrase(laid, match.players) == "B&O lays tile 9 (NE–SW) on G7 towards Washington"


def test_the_map_and_the_exports():
    assert after(0).view(0).certificate_limit == 16
    assert after(36).view(0).stations["B&O"] == (("H6", 0),)
    assert after(66).view(0).tiles["F8"] == ("X1", 0)
    assert TrainExported("2") in after(46).steps[-1].events
    assert TrainExported("3") in after(83).steps[-1].events


def test_the_last_position():
    view = after(83).view(None)
    assert (view.round.number, view.to_act, view.bank) == (3, 2, 5072)
    assert view.new_trains.count("3") == 4
    assert view.cash == (261, 71, 101, 55)
    assert view.worth == (831, 606, 646, 610)
    assert view.privates == {"D&R": 1, "C-P": 2, "B&S": 3, "C&OC": 1, "B&OR": "B&O"}
