import csv

import pytest
from playwright.sync_api import expect

import spieltisch
from spieltisch.chesapeake.actions import BuyPrivate, BuyShare, BuyTrain, LayTile, Pass, Run, SetPar
from spieltisch.core.values import EndGame
from tests.chesapeake.positions import new, play

SLOW = 240_000  # the analysis gets only the time that other tests leave


@pytest.fixture
def game():
    """The shortest way to a run, which the LV leaves out after 19 actions."""
    prices = {"D&R": 20, "C-P": 40, "B&S": 50, "C&OC": 80, "B&OR": 100, "CV": 200}
    return play(
        new(2),
        *(BuyPrivate(*sale) for sale in prices.items()),
        SetPar("LV", 70),
        *[BuyShare("LV", "ipo")] * 4,
        *[Pass()] * 2,
        LayTile("J2", "57", 1),
        BuyTrain("2", 80, "bank"),
        *[Pass()] * 4,
        Run(()),
        EndGame(),
    )


def test_reviewing_a_game_across_a_restart(person, server, game):
    reader = person()
    reader.open_game(game)
    reader.click("#open-review")
    expect(reader.find("#review-progress progress")).to_be_visible()
    expect(reader.find(".review-charts .chart")).to_have_count(3)
    server.stop()
    server.start()
    expect(reader.find("#run-19")).to_contain_text("$50 missed", timeout=SLOW)
    expect(reader.find("#review-progress")).to_have_count(0, timeout=SLOW)
    reader.expect_faults("WebSocket")

    best = reader.find("#run-19 img").last
    best.scroll_into_view_if_needed()
    expect(best).not_to_have_js_property("naturalWidth", 0)
    for scheme in ("light", "dark"):
        reader.page.emulate_media(color_scheme=scheme)
        assert reader.serious_violations() == []
    with reader.page.expect_download() as download:
        reader.press("#review-csv")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.DictReader(file))[-1]["Worth: Ann"] == str(game.scores[0])

    reader.click("#step-through")
    reader.key("ArrowRight")
    assert reader.played == 1
    reader.click("#tab-review")
    reader.click("#run-19 a")
    assert reader.played == 19
    reader.page.go_back()
    expect(reader.find("#run-19")).to_be_visible()
    reader.page.go_forward()
    reader.wait_for_played(19)
    reader.press("#play-on summary")
    reader.page.select_option('#play-on [name="seat"]', str(game.at(19).to_act))
    reader.follow("#play-on button")
    expect(reader.find("#move-run")).to_contain_text("$50")


def test_salamancas_review_on_a_phone(person):
    match = spieltisch.new("salamanca", ["Ann", "Ben", "Cleo"], seed=2)
    player = spieltisch.bot("random", seed=2)
    for _action in range(16):
        match.play(player.choose(match.view(match.to_act)))
    match.play(EndGame())
    reader = person(phone=True, language="de")
    reader.open_game(match)
    reader.click("#open-review")
    expect(reader.find("#review-doubts")).to_contain_text("Punkte Gewinnchance", timeout=SLOW)
    expect(reader.find("#review-runs")).to_have_count(0)
    assert reader.find("#panel-review").evaluate("e => e.scrollWidth <= e.clientWidth")
    reader.click("#review-doubts a")
    expect(reader.find("#history")).to_be_visible()
