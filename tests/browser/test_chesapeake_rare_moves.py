"""The moves that an opening does not have, each from an opened game file."""

import pytest
from playwright.sync_api import expect

import spieltisch
from spieltisch.chesapeake.actions import (
    Accept,
    Bid,
    BuyPrivate,
    BuyTrain,
    DeclareBankruptcy,
    Decline,
    DiscardTrain,
    LayTile,
    Pass,
    Run,
    SellShares,
)
from spieltisch.chesapeake.rules import legal_actions
from spieltisch.chesapeake.state import OperatingRound
from tests.browser.chromium import SMALL_PHONE
from tests.browser.railroading import follow, play, saved_game
from tests.chesapeake.moments import before, whole
from tests.chesapeake.positions import new
from tests.chesapeake.recorded import WALKTHROUGH
from tests.shared import shared

GAME = "ches-4p-52"


def opened(person, match):
    ann = person()
    ann.open_game(match)
    return ann


def play_on(ann, game, actions):
    """That many of the recorded actions; the table must then stand where the record does."""
    follow(ann, game, ann.played + actions)
    assert position(saved_game(ann)) == position(game.at(ann.played))


def position(match):
    """A symmetric tile is offered in only one of the rotations that look the same."""
    faces = match.state.board.faces.items()
    tiles = {hex_id: (face.tile, face.paths, face.stop_edges) for hex_id, face in faces}
    return match.snapshot() | {"tiles": tiles}


@pytest.mark.parametrize("private", ["C-P", "B&S", "C&OC"])
def test_the_power_of_a_private(person, private):
    ann = opened(person, before(GAME, LayTile, private=private))
    play_on(ann, whole(GAME), 2)
    lines = ann.find("#log li").filter(has_text=f"uses the {private}")
    if private == "C&OC":
        expect(lines).to_have_count(1)
        expect(ann.find("#art-D2 .station")).to_have_count(1)
    else:
        expect(lines).to_have_count(2)


def test_a_contest_with_stepped_bids(person):
    ann = opened(person, new(3))
    for action in (Bid("C-P", 55), Bid("C-P", 60), BuyPrivate("D&R", 20)):
        play(ann, action)
    expect(ann.find("#prompt")).to_have_text("Ann: raise your bid for the C-P, or drop out")
    play(ann, Bid("C-P", 75))
    play(ann, Pass())
    expect(ann.find("#holdings-cash td")).to_have_text(["725", "800", "780"])


def test_an_offer_declined_and_a_higher_one_accepted(person):
    ann = opened(person, spieltisch.load(WALKTHROUGH, until=70))
    play(ann, BuyTrain("2", 73, "PRR"))
    expect(ann.find("#prompt")).to_have_text("S2: the B&O offers $73 for a 2-train of the PRR")
    play(ann, Decline())

    ann.click("#offer-PRR-2")
    expect(ann.find("#controls")).to_contain_text("S2 has declined $73.")
    expect(ann.find("#train-2-PRR-price")).to_have_attribute("min", "74")
    ann.click('#controls [type="range"]')
    price = int(ann.find("#train-2-PRR-price").input_value())
    assert 350 < price < 410, "the middle of the slider"
    ann.click("#train-2-PRR")
    play(ann, Accept())

    view = saved_game(ann).view(None)
    assert view.corporations["B&O"].trains == ("2", "2", "3")
    assert view.corporations["PRR"].treasury == 790 + price


def test_a_run_edited_on_the_map(person):
    def has_a_long_route(state, _action):
        [best] = [action for action in legal_actions(state) if isinstance(action, Run)]
        return len(best.routes) == 1 and len(set(dict(best.routes[0].stops))) >= 4

    match = before(GAME, Run, where=has_a_long_route)
    [route] = match.legal_actions()[0].routes
    ann = opened(person, match)
    expect(ann.find("#move-run")).to_contain_text("the best run")
    expect(ann.find("#map .route")).to_have_count(1)

    stations = match.state.board.stations_of(match.state.turn.corporation)
    end = route.stops[-1] if route.stops[0] in stations else route.stops[0]
    ann.click(f"#change-route-{match.state.operating.trains.index(route.train)}")
    for verdict in ("below the best", "the best run", "below the best"):
        ann.click(f"#hex-{end[0]}")
        expect(ann.find("#move-run")).to_contain_text(verdict)
    ann.click("#move-run")
    assert "is possible" in ann.confirm()

    [ran] = saved_game(ann).actions[-1].routes
    assert set(ran.stops) == set(route.stops) - {end}


def test_a_discard(person):
    ann = opened(person, before(GAME, DiscardTrain))
    expect(ann.find("#prompt")).to_contain_text("discard a train")
    play_on(ann, whole(GAME), 1)


def test_a_trade_in(person):
    ann = opened(person, before(GAME, BuyTrain, where=lambda _state, action: action.trade_in))
    play_on(ann, whole(GAME), 1)
    expect(ann.find("#log")).to_contain_text("and $700 for a D-train")


def test_forced_sales_and_the_purchase(person):
    match = before(GAME, SellShares, where=lambda state, _: isinstance(state.round, OperatingRound))
    rest = whole(GAME).actions[len(match.actions) :]
    ann = opened(person, match)
    expect(ann.find("#shortfall")).to_be_visible()
    play_on(ann, whole(GAME), [type(action) for action in rest].index(BuyTrain) + 1)
    expect(ann.find("#log")).to_contain_text("has to sell")


def test_a_bankruptcy(person):
    ann = opened(person, before("otr-3p-42", DeclareBankruptcy))
    assert "ends the game" in play(ann, DeclareBankruptcy())
    expect(ann.find("#standings")).to_be_visible()
    assert saved_game(ann).scores == whole("otr-3p-42").scores


def test_the_ways_out_of_a_forced_purchase_are_in_sight_on_a_small_phone(person):
    game = spieltisch.load(shared("chesapeake/games/real/ches-5p-1277.json"), until=400)
    ann = person(phone=True, language="de")
    ann.page.set_viewport_size(SMALL_PHONE)
    ann.open_game(game)
    for way in ("#shortfall", "#offer-SRR-4", "#offer-NW-6", "#move-declare_bankruptcy"):
        expect(ann.find(way)).to_be_in_viewport(ratio=1)

    ann.click("#offer-SRR-4")
    expect(ann.find("#train-4-SRR")).to_have_text("Kaufen", use_inner_text=True)
    ann.find("#train-4-SRR-price").fill("181")
    expect(ann.find("#train-4-SRR small")).to_have_text("du legst 73 $ dazu")
    expect(ann.find("#train-4-SRR small")).to_be_in_viewport(ratio=1)
