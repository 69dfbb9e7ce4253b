"""By touch alone, and as axe sees it."""

import pytest
from playwright.sync_api import expect

import spieltisch
from spieltisch.chesapeake.actions import DeclareBankruptcy, Run
from tests.browser.railroading import follow, saved_game
from tests.chesapeake.moments import before
from tests.chesapeake.recorded import WALKTHROUGH


def after(action):
    return spieltisch.load(WALKTHROUGH, until=action)


def test_a_stock_round_and_an_operating_round_by_touch_alone(person):
    game, ann = after(83), person(phone=True, language="de")
    ann.open_game(after(46))
    for until in (48, 66, 70, 83):
        follow(ann, game, len(after(until).actions))
        assert not ann.scrolls_sideways()
    assert saved_game(ann).snapshot() == game.snapshot()


def test_what_is_dimmed_and_what_is_a_term_explain_themselves_on_a_tap(person):
    ann = person(phone=True)
    ann.open_game(after(36))
    ann.page.touchscreen.tap(*middle(ann, "#hex-G5"))
    expect(ann.find("#tip")).to_contain_text("B&S")
    expect(ann.find("#tip a")).to_have_attribute("href", "/rules/18chesapeake/#C55")
    ann.click("#treasury .term")
    expect(ann.find("#tip")).to_contain_text("A corporation's own cash")


def test_on_a_phone_the_map_closes_in_on_a_held_tile_and_a_chosen_row_stays_in_sight(person):
    ann = person(phone=True)
    ann.open_game(after(36))
    ann.click("#hex-G7")
    expect(ann.find("#tiles")).to_be_visible()
    spot = middle(ann, "#hex-G7")
    assert spot == pytest.approx(middle(ann, "#viewport"), abs=30)
    assert ann.find("#hex-G7").bounding_box()["height"] > 60
    ann.click("#tile-G7-8")
    ann.click("#hex-G7")
    expect(ann.find("#turn-tile")).to_contain_text("2/2")
    assert middle(ann, "#hex-G7") == pytest.approx(spot, abs=2)

    ann.open_game(after(13))
    ann.click("#pick-NW")
    for part in ("#par-NW-95", "#pick-NW", "#holdings thead", "#holdings tfoot", "#move-pass"):
        expect(ann.find(part)).to_be_in_viewport(ratio=0.99)


def test_tile_numbers_are_switched_on_and_remembered(person):
    ann = person()
    ann.open_game(after(65))
    expect(ann.find("#art-G7 .number")).to_be_hidden()
    ann.click('#controls [data-setting="tileNumbers"]')
    expect(ann.find("#art-G7 .number")).to_be_visible()
    ann.go(ann.page.url)
    expect(ann.find("#art-G7 .number")).to_be_visible()


def middle(person, selector):
    box = person.find(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_nothing_serious(person, dark):
    ann = person(dark=dark, phone=dark)
    scenes = [
        (after(0), ["#consider-CV"]),
        (after(83), ["#tab-revenues", "#tab-companies"]),
        (after(47), ["#pick-BO"]),
        (after(65), ["#hex-F8"]),
        (after(70), ["#show-privates #offer-BOR #tab-trains"]),
        (before("ches-4p-52", Run, nth=20), ["#change-route-0"]),
        (before("otr-3p-42", DeclareBankruptcy), ["#tab-market"]),
    ]
    for match, stops in scenes:
        ann.open_game(match)
        for controls in stops:
            for control in controls.split():
                ann.click(control)
            assert ann.serious_violations() == []
            assert not ann.scrolls_sideways()
