"""From a pasted export and from a finished game to the story, the board and practice."""

import csv
import json
from math import hypot

import pytest
from playwright.sync_api import expect

import spieltisch
from spieltisch.analysis.accuracy import accuracy
from spieltisch.catalog import GAMES, replay_of
from spieltisch.chesapeake.actions import BuyPrivate, BuyShare, BuyTrain, LayTile, Pass, Run, SetPar
from spieltisch.core.values import EndGame
from spieltisch.web.pages.table.result import rounds_of
from tests.browser import estates
from tests.browser.chromium import SMALL_PHONE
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


def figures(reader, selector):
    return [int(text.rstrip("%\xa0")) for text in reader.find(selector).all_text_contents()]


def check_the_story(reader, match, review):
    expect(reader.find("#review-progress")).to_have_count(0, timeout=SLOW)
    for grade in "inaccuracy", "mistake", "blunder":
        counts = [
            sum((f.seat, f.grade) == (seat, grade) for f in review.findings)
            for seat in range(len(match.players))
        ]
        expect(reader.find(f"#count-{grade} td")).to_have_text([str(n or "–") for n in counts])
    starts = {one.start: review.chances[one.start] for one in rounds_of(match)}
    cards = [accuracy(match, starts, review.findings, seat) for seat in range(len(match.players))]
    assert figures(reader, "#accuracy td") == [round(100 * each) for each in cards]
    lowest = reader.find("#graph-review .band").last
    seat = int(lowest.get_attribute("class")[-1])
    heights = [1000 - int(point.split(",")[1]) for point in lowest.get_attribute("points").split()]
    assert heights[1:-1] == pytest.approx([1000 * each[seat] for each in review.chances], abs=1)


def check_the_board(reader, match, review, effort=1):
    """Gives the candidates at the moment shown."""
    at = reader.played
    shown = reader.find("[data-chance]").evaluate_all("all => all.map(e => +e.dataset.chance)")
    assert shown == [round(100 * chance) for chance in review.chances[at]]
    also = [match.actions[at], *(f.better for f in review.findings if f.at == at)]
    view = match.at(at).view(match.at(at).to_act)
    candidates = spieltisch.analyse(view, also=also, effort=effort).candidates
    listed = [each for n, each in enumerate(candidates) if n < 3 or each.action in also]
    expect(reader.find("#best-1")).to_be_visible(timeout=SLOW)
    assert figures(reader, "#best-moves .chance") == [round(100 * c.chance) for c in listed]
    best = listed[0]
    ties = sum(best.chance - c.chance <= hypot(best.error, c.error) for c in listed)
    expect(reader.find("#best-moves .equal")).to_have_count(ties if ties > 1 else 0)
    return listed


def test_a_pasted_export_across_a_restart(person, server, game):
    export = GAMES["18chesapeake"].export(game) | {"description": "long " * 60_000}
    match, reader = replay_of(export).run(), person()
    reader.page.goto("/")
    reader.press("#to-import")
    reader.find("#pasted").evaluate("(field, text) => field.value = text", json.dumps(export))
    reader.follow("#review-it")
    expect(reader.find("#review-progress progress")).to_be_visible()
    expect(reader.find(".review-charts .chart")).to_have_count(3)
    server.stop()
    server.start()
    review = spieltisch.review(match)
    expect(reader.find("#run-19")).to_contain_text("$50 missed", timeout=SLOW)
    check_the_story(reader, match, review)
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

    slider = reader.find("#scrub-review")
    across = slider.bounding_box()["width"] * 13 / len(match.actions)
    slider.click(position={"x": across, "y": 60})
    reader.wait_for_played(13)
    listed = check_the_board(reader, match, review)
    expect(reader.find('#sketches .label[data-sketched="1"]')).to_be_visible()
    assert reader.serious_violations() == []
    reader.click("#think-longer")
    expect(reader.find("#effort")).to_have_text("×4", timeout=SLOW)
    check_the_board(reader, match, review, effort=4)
    tried = next(n for n, each in enumerate(listed) if each.action != match.actions[13])
    reader.click(f"#best-{tried + 1}")
    expect(reader.find("#latest-move .latest")).to_be_visible(timeout=SLOW)
    assert figures(reader, ".latest .chance") == [round(100 * listed[tried].chance)]
    reader.press("#write")
    reader.page.fill("#comment-form textarea", "<b>This</b> way")
    reader.click("#comment-form button")
    reader.click("#tab-lines")
    reader.click("#share")

    friend = person()
    friend.go(reader.find("#board-link").input_value())
    friend.click(".variation button")
    expect(friend.find("#comment-here")).to_have_text("<b>This</b> way")

    reader.click("#tab-review")
    reader.click("#run-19 a")
    expect(reader.find("#finding")).to_contain_text("That missed $50.")
    reader.page.go_back()
    expect(reader.find("#run-19")).to_be_visible()
    reader.page.go_forward()
    reader.wait_for_played(19)
    reader.click("#tab-lines")
    reader.press("#play-on summary")
    reader.follow("#play-on button")
    expect(reader.find("#move-run")).to_contain_text("$50")


def test_a_finished_game_of_salamanca_on_a_phone(person):
    match = spieltisch.new("salamanca", ["Ann", "Ben", "Cleo"], seed=2)
    player = spieltisch.bot("random", seed=2)
    for _action in range(16):
        match.play(player.choose(match.view(match.to_act)))
    match.play(EndGame())
    reader = person(phone=True, language="de")
    reader.page.set_viewport_size(SMALL_PHONE)
    reader.open_game(match)
    reader.click("#open-review")
    review = spieltisch.review(match)
    worst = max(review.findings, key=lambda finding: finding.loss)
    check_the_story(reader, match, review)
    reader.click(f"#review-seat-{worst.seat}")
    points = f"{round(100 * worst.loss)} Punkte Gewinnchance"
    expect(reader.find(f"#doubt-{worst.at}")).to_contain_text(points)
    expect(reader.find("#turn-1")).to_contain_text("Runde")
    expect(reader.find("#luck")).to_contain_text("Losglück")
    assert reader.find("#panel-review").evaluate("e => e.scrollWidth <= e.clientWidth")

    reader.follow(f"#doubt-{worst.at} button")
    expect(reader.find("#finding")).to_contain_text(points)
    check_the_board(reader, match, review)
    reader.click("#to-controls")
    expect(reader.find("#sal-controls")).to_be_visible()

    reader.click("#tab-review")
    reader.follow("#learn")
    first = next(finding for finding in review.findings if finding.seat == worst.seat)
    assert reader.played == first.at
    for action, verdict in (first.played, "kostet"), (first.better, "beste Wahl"):
        for control in estates.controls_for(reader, action):
            reader.click(control)
        expect(reader.find("#verdict")).to_contain_text(verdict)
    reader.page.reload()
    expect(reader.find("#progress")).to_contain_text("1/")
