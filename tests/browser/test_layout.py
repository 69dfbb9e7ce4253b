"""The table at seven sizes, in German, with the most players, long names and a wide font."""

import pytest
from playwright.sync_api import expect

from spieltisch.core.values import EndGame
from spieltisch.web.screens.registry import screen_for
from tests.browser import crowded, estates, railroading
from tests.browser.chromium import SMALL_PHONE
from tests.browser.learning import begin, take_step
from tests.browser.sizes import FEW, TOUCH, Inspector

LEAST_PLACE = {"18chesapeake": 40, "salamanca": 32}
GAMES = {"18chesapeake": ("18chesapeake", 6, 110), "salamanca": ("salamanca", 5, 1)}
each_game = pytest.mark.parametrize("game", GAMES)


@pytest.fixture
def ann(person):
    return person(phone=True, language="de")


def test_every_decision_of_18chesapeake(ann):
    game, inspector = crowded.played(*GAMES["18chesapeake"]), Inspector(ann, 40)
    moments = crowded.moments(game, crowded.railway_kind)
    assert len(moments) == 17, "the game has lost a kind of decision"
    for kind, played in moments.items():
        ann.open_game(game.at(played))
        railroading.play(ann, game.actions[played], inspector.looking_before(kind))
        assert ann.played > played, kind
    inspector.look("the end")
    inspector.finish()


def test_every_decision_of_salamanca(ann):
    game, inspector = crowded.played(*GAMES["salamanca"]), Inspector(ann, 32)
    moments = crowded.moments(game, lambda state, action: type(action).__name__)
    assert len(moments) == 9, "the game has lost a kind of decision"
    for kind, played in moments.items():
        match = game.at(played)
        estates.sit_down(ann, match)
        press = inspector.looking_before(kind)
        for control in estates.controls_for(ann, game.actions[played]):
            press(control)
        if kind == "Swap":
            ann.click("#undo")
            ann.confirm()
            inspector.look("a request to undo")
    ann.open_game(match)
    inspector.look("hand-over")
    inspector.finish()
    assert {size: len(inspector.boards[size]) for size in TOUCH} == dict.fromkeys(TOUCH, 1)
    [(width, height)] = inspector.boards[360, 640]
    assert width == 360
    assert height >= 8 * 360 / 9.5, "the board has the full width"


@pytest.mark.parametrize(("game", "number"), [("18chesapeake", 2), ("salamanca", 1)])
def test_a_lesson(ann, game, number):
    lesson, inspector = screen_for(game).lessons()[number], Inspector(ann, LEAST_PLACE[game])
    begin(ann, lesson, game)
    inspector.look_with_large_text("a lesson")
    for count, step in enumerate(lesson.steps, 1):
        take_step(ann, step, lambda count=count: inspector.look(f"{game} step {count}"))
    inspector.look(f"{game} lesson done")
    inspector.finish()


@each_game
def test_what_stands_around_a_game(ann, game):
    whole, inspector = crowded.played(*GAMES[game]), Inspector(ann, LEAST_PLACE[game])
    match = whole.at(len(whole.actions) * 3 // 5)
    estates.sit_down(ann, match)
    inspector.look_with_large_text("a decision")
    inspector.look_at_tabs()
    ann.click("#resume")
    ann.click("#hint")
    inspector.look("a hint", [*FEW, (375, 553)])
    ann.click("#hint-given summary")
    expect(ann.find("#sheet [data-main]").first).to_be_in_viewport(ratio=0.9)
    ann.click("#earlier")
    inspector.look("history", FEW)
    ann.click("#present")
    ann.follow("#plan")
    ann.settle()
    inspector.look("plan")
    match.play(EndGame())
    ann.open_game(match)
    inspector.look("result", FEW)
    ann.open_table(game, dict.fromkeys(whole.players, "open") | {whole.players[0]: "here"})
    inspector.look("lobby", FEW)
    inspector.finish()


def test_wide_letters_make_no_other_page_scroll_sideways(ann):
    ann.page.set_viewport_size(SMALL_PHONE)
    for page in ("new", "rules", "learn"):
        for game in GAMES:
            ann.page.goto(f"/{page}/{game}/")
            if page == "new":
                assert ann.find("#start").evaluate("e => e.getBoundingClientRect().bottom") <= 640
            ann.page.evaluate("""() => {
                document.body.style.letterSpacing = "0.08em";
                for (const details of document.querySelectorAll("details")) details.open = true;
            }""")
            assert not ann.scrolls_sideways(), (page, game)
