import pytest

from spieltisch.web.screens.registry import screen_for
from tests.web.tables import Browser

pytestmark = pytest.mark.django_db


def take(browser, step):
    if step.move is None:
        return browser.do("next")
    return browser.do("move", action=step.move.as_dict())


def begin(browser, **form):
    lesson = screen_for("salamanca").lessons()[0]
    browser.post(f"/learn/salamanca/{lesson.key}", form)
    return lesson


def steps_done(browser):
    return browser.get("/learn/salamanca/").context["rows"][0]["steps_done"]


def test_progress_is_kept_for_this_browser_until_it_starts_again():
    browser = Browser()
    take(browser, begin(browser).steps[0])
    begin(browser)
    assert (browser.page["state"]["version"], steps_done(browser), steps_done(Browser())) == (
        1,
        1,
        0,
    )
    begin(browser, again="")
    assert (browser.page["state"]["version"], steps_done(browser)) == (0, 0)


def test_a_wrong_move_is_explained_and_changes_nothing():
    browser = Browser()
    for step in begin(browser).steps:
        if step.move is not None:
            break
        take(browser, step)
    version = browser.page["state"]["version"]
    assert browser.do("move", action={"type": "play_card", "value": 99})["rule"]
    assert "error" in browser.do("next")
    assert browser.loaded.table.version == version


def test_the_end_of_a_lesson_leads_on():
    browser = Browser()
    for step in begin(browser).steps:
        assert "error" not in take(browser, step)
    done = browser.address
    assert browser.get("/learn/salamanca/").context["rows"][0]["is_done"]
    browser.do("next_lesson")
    assert browser.loaded.table.lesson == screen_for("salamanca").lessons()[1].key
    browser.get(done)
    browser.do("play_on", seat=0, to="easy")
    assert {seat.level for seat in browser.loaded.seats} == {"", "easy"}
