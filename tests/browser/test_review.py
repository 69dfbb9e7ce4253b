import csv

import pytest
from playwright.sync_api import expect

import spieltisch
from spieltisch.chesapeake.actions import Run
from spieltisch.core.values import EndGame
from spieltisch.web.screens.chesapeake.lessons import story
from tests.server import Server

SLOW = 240_000  # the analysis gets only the time that other tests leave


@pytest.fixture
def game():
    """The walkthrough, until the B&O leaves its train in the shed."""
    match = story.after(67)
    match.play(Run(()))
    match.play(EndGame())
    return match


def test_reviewing_a_game_across_a_restart(person, tmp_path, game):
    with Server(tmp_path / "data") as server:
        reader = person(server)
        reader.open_game(game)
        reader.click("#open-review")
        expect(reader.find("#review-progress progress")).to_be_visible()
        expect(reader.find(".review-charts .chart")).to_have_count(3)
        server.stop()
        server.start()
        expect(reader.find("#run-67")).to_contain_text("$60 missed", timeout=SLOW)
        expect(reader.find("#review-progress")).to_have_count(0, timeout=SLOW)
        reader.expect_faults("WebSocket")

        best = reader.find("#run-67 img").last
        best.scroll_into_view_if_needed()
        expect(best).not_to_have_js_property("naturalWidth", 0)
        for scheme in ("light", "dark"):
            reader.page.emulate_media(color_scheme=scheme)
            assert reader.serious_violations() == []
        with reader.page.expect_download() as download:
            reader.press("#review-csv")
        with download.value.path().open(encoding="utf-8-sig", newline="") as file:
            assert list(csv.DictReader(file))[-1]["Worth: S1"] == str(game.scores[0])

        reader.click("#step-through")
        reader.key("ArrowRight")
        assert reader.played == 1
        reader.click("#tab-review")
        reader.click("#run-67 a")
        assert reader.played == 67
        reader.press("#play-on summary")
        reader.follow("#play-on button")
        expect(reader.find("#move-run")).to_contain_text("$60")
        reader.page.goto("about:blank")
    assert "Traceback" not in server.log.read_text()


def test_salamancas_review_on_a_phone(person):
    match = spieltisch.new("salamanca", ["Ann", "Ben", "Cleo"], seed=2)
    player = spieltisch.bot("random", seed=2)
    for _action in range(16):
        match.play(player.choose(match.view(match.to_act)))
    match.play(EndGame())
    reader = person(phone=True, language="de")
    reader.open_game(match)
    reader.click("#open-review")
    expect(reader.find("#review-doubts")).to_contain_text("Schätzung:", timeout=SLOW)
    expect(reader.find("#review-runs")).to_have_count(0)
    assert reader.find("#panel-review").evaluate("e => e.scrollWidth <= e.clientWidth")
    reader.click("#review-doubts a")
    expect(reader.find("#history")).to_be_visible()
