"""The rich encoding's figures, checked against the rules, and its prices."""

from itertools import pairwise

import numpy as np
import pytest

import spieltisch
from spieltisch.chesapeake.actions import BuyTrain
from spieltisch.chesapeake.components import CHARTERS
from spieltisch.chesapeake.runs import best_run_of
from spieltisch.salamanca.board import NEIGHBOURS
from spieltisch.salamanca.components import CELL_NUMBERS, CELLS, TILES
from spieltisch.salamanca.encoding.rich import DISTRICT_FIGURES, ESTATE_FIGURES
from spieltisch.salamanca.estates import counted_land, land_value
from tests.chesapeake.recorded import GAMES
from tests.rl.tables import allowed, parts, played_on
from tests.rl.test_released import DOCS
from tests.shared import shared


@pytest.fixture(scope="module")
def estates():
    match = played_on(spieltisch.new("salamanca", list("ABC"), seed=6), 150)
    return match, parts(spieltisch.env("salamanca", 3, encoding="rich"), match.view(1))


@pytest.fixture(scope="module")
def railways():
    return spieltisch.load(GAMES / "ches-4p-52.json.gz")


def trades(match):
    """Each train sold by a corporation, with the view that it was chosen from."""
    for played, (_before, step) in enumerate(pairwise(match.steps)):
        if isinstance(step.action, BuyTrain) and step.action.source in CHARTERS:
            yield step.action, match.at(played).view(step.seat)


def test_it_begins_with_the_plain_one(railways):
    for game, view in (
        ("salamanca", played_on(spieltisch.new("salamanca", list("ABC"), seed=4), 50).view(0)),
        ("18chesapeake", next(trades(railways))[1]),
    ):
        plain, rich = (spieltisch.env(game, 3, encoding=name) for name in ("plain", "rich"))
        assert rich.actions[: len(plain.actions)] == plain.actions
        for key, part in plain.encode(view).items():
            assert np.array_equal(rich.encode(view)[key][: len(part)], part)


def test_a_site_is_the_land_of_a_building_there(estates):
    match, seen = estates
    board, sites = match.state.board, seen["sites"].reshape(len(CELLS), 3)
    for colour, building in enumerate(("farm", "castle", "monastery")):
        for cell, tile in enumerate(board.tiles):
            land = 0 if tile else land_value(board.with_tile(cell, building), cell)
            if (NEIGHBOURS[cell] & board.land[colour]).bit_count() < 3:
                assert sites[cell, colour] * 10 == pytest.approx(land)
        assert seen["districts"][colour, 0] == sites[:, colour].max() > 0


def test_reach_counts_the_estates_that_a_landscape_would_join(estates):
    match, seen = estates
    board, expected = match.state.board, np.zeros((len(CELLS), 3, 2))
    for estate in match.view(1).estates:
        colour = TILES[estate.building].colour
        for cell in (cell for cell, tile in enumerate(board.tiles) if not tile):
            after = board.with_tile(cell, ("field1", "lake1", "vineyard1")[colour])
            joins = counted_land(after, CELL_NUMBERS[estate.cell]) >> cell & 1
            expected[cell, colour, int(estate.owner != 1)] += joins
    assert expected.any(axis=(0, 1)).all()
    assert np.array_equal(seen["reach"].reshape(expected.shape), expected)


def test_estates_and_takings_run_clockwise_from_the_observer(estates):
    match, seen = estates
    seats, view = [1, 2, 0], match.view(1)
    assert any(estate.conde is not None for estate in view.estates)
    for place, seat in enumerate(seats):
        own = [estate for estate in view.estates if estate.owner == seat]
        own.sort(key=lambda estate: -estate.value)
        assert not seen["estate_figures"][place, len(own) :].any()
        for estate, figures, kind in zip(
            own, seen["estate_figures"][place], seen["estate_kinds"][place], strict=False
        ):
            assert figures[[0, 2]] * 10 == pytest.approx([estate.value, estate.land_value])
            assert list(kind[:3]) == [TILES[estate.building].colour == n for n in range(3)]
            assert list(kind[3:6]) == [estate.conde == other for other in seats]
            assert kind[-2:] * 10 == pytest.approx(divmod(CELL_NUMBERS[estate.cell], 9))
    assert seen["takings"] * 10 == pytest.approx([*(match.scores[s] for s in seats), 0, 0])
    assert all(f"`{name}`" in DOCS.read_text() for name in ESTATE_FIGURES + DISTRICT_FIGURES)


def test_18chesapeakes_figures_are_those_of_the_rules(railways):
    match = railways.at(next(n for n, s in enumerate(railways.steps) if s.state.phase == "4"))
    state, env = match.state, spieltisch.env("18chesapeake", 4, encoding="rich")
    seen = parts(env, match.view(0))
    runs = [best_run_of(state, name).revenue for name in CHARTERS]
    assert max(runs) > 0
    assert seen["revenues"][:, 0] * 1000 == pytest.approx(runs)
    markers = [
        len(c.station_costs) - max(1, len(state.board.stations_of(c.id))) for c in CHARTERS.values()
    ]
    assert seen["networks"][:, 2] * 10 == pytest.approx(markers)
    assert seen["reach"].max(1) == pytest.approx([1.2] * len(CHARTERS))
    assert seen["prospects"][list(CHARTERS).index(state.turn.corporation), 0] == np.float32(0.1)
    assert seen["supply"][[0, 2]] == pytest.approx([0.3, state.new_trains.count("4") / 10])


def test_the_prices_of_a_bid():
    env = spieltisch.env("18chesapeake", 4, encoding="rich")
    view = spieltisch.new("18chesapeake", list("ABCD")).view(0)
    bids = [n for n in allowed(env.encode(view)) if env.actions[n].get("private") == "CV"]
    assert {env.actions[n]["price"]: env.action(n, view).price for n in bids} == {
        "lowest": 205,
        "lowest + 5": 210,
        "lowest + 10": 215,
        "lowest + 20": 225,
        "lowest + 40": 245,
        "highest": 600,
    }


def test_the_prices_of_a_train_are_what_their_names_say(railways):
    env, met = spieltisch.env("18chesapeake", 4, encoding="rich"), set()
    for _trade, view in trades(railways):
        for number in allowed(env.encode(view))[::-1]:
            form, action = env.actions[number], env.action(number, view)
            if form.get("source") not in CHARTERS:
                continue
            kind, _space, figure = str(form["price"]).partition(" ")
            met.add("sum" if kind.isdecimal() else kind)
            if kind == "keep":
                assert view.state.operating.treasury - action.price == int(figure)
            elif kind == "fund":
                after = view.corporations[action.source].treasury + action.price
                assert after - view.state.edition.train[figure].price in range(10)
            elif kind.isdecimal():
                assert action.price == form["price"]
    assert met == {"lowest", "highest", "keep", "fund", "sum"}


def test_most_trades_between_people_have_a_number():
    matches = map(spieltisch.load, shared("chesapeake/games/real").glob("*.json"))
    real = [trade for match in matches for trade in trades(match)]
    envs = [spieltisch.env("18chesapeake", 4, encoding=name) for name in ("plain", "rich")]
    numbered = [sum(env.number(*trade) is not None for trade in real) for env in envs]
    assert (len(real), *numbered) == (25, 9, 22)
