import re

import pytest
from playwright.sync_api import expect

from spieltisch.web.screens.chesapeake.lessons import LESSONS
from tests.browser.learning import begin, figures, take_step

# By actions played: S1's cash; the B&O's treasury, price and trains; the phase.
CHECKPOINTS = {
    0: "600 – – – 2",
    13: "500 – – – 2",
    17: "310 – 95 – 2",
    23: "120 950 95 – 2",
    36: "120 950 95 – 2",  # and checkpoint 6, with the tile shown on G7
    37: "120 950 85 – 2",
    38: "120 870 85 2 2",
    46: "120 870 85 2 2",
    65: "25 870 85 2 2",
    66: "25 870 85 2 2",
    69: "61 870 95 2 2",
    70: "61 690 95 2,3 3",
    71: "261 490 95 2,3 3",
    83: "261 490 95 2,3 3",
}


def bare(shown):
    return " ".join(re.sub(r"[\s$]", "", figure) for figure in shown)


def test_the_whole_tutorial_by_following_the_pointer(person):
    learner = person(language="de", phone=True)
    learner.page.goto("/")
    learner.press('a[href="/learn/18chesapeake/"]')
    learner.follow("#lesson-opening button")
    seen = {}
    for step in LESSONS[0].steps:
        seen[learner.played] = bare(figures(learner))
        expect(learner.find("#in-sight")).to_be_in_viewport(ratio=1)
        take_step(learner, step)
    seen[learner.played] = bare(figures(learner))
    assert {played: seen[played] for played in CHECKPOINTS} == CHECKPOINTS
    expect(learner.find("#in-sight dd").first).to_have_text("261 $")
    expect(learner.find("#log")).to_contain_text("Ein 3er-Zug wird exportiert")
    learner.follow("#language button")
    expect(learner.find("#in-sight dd").first).to_have_text("$261")
    expect(learner.find("#log")).to_contain_text("A 3-train is exported")
    learner.follow("#language button")

    for lesson in LESSONS[1:]:
        learner.follow("#next-lesson")
        expect(learner.find("#coach")).to_contain_text("Schritt 1 von")
        for step in lesson.steps:
            take_step(learner, step)
        assert not learner.scrolls_sideways()
    assert bare(figures(learner)).endswith("7.144")
    learner.follow("#language button")
    assert bare(figures(learner)).endswith("7,144")
    expect(learner.find("#new-game")).to_be_visible()
    learner.page.goto("/learn/18chesapeake/")
    expect(learner.find(".seat-mark.done")).to_have_count(len(LESSONS))


def test_a_wrong_turn_is_explained_and_the_pointer_leads_back(person):
    learner, lesson = person(), LESSONS[2]
    begin(learner, lesson)
    expect(learner.find("#coach")).to_contain_text("Step 1 of")
    expect(learner.find("#in-sight")).to_be_in_viewport(ratio=1)
    learner.click("#hex-F8")
    learner.click('#controls [id^="lay-"]')
    expect(learner.find("#toast")).to_contain_text("Lay the straight tile on F10")
    learner.click("#tab-market")
    take_step(learner, lesson.steps[0])
    expect(learner.find("#coach")).to_have_attribute("data-step", "2")


@pytest.mark.parametrize("dark", [False, True])
def test_a_lesson_and_the_reference_are_accessible(person, dark):
    learner = person(dark=dark, phone=dark, language="de" if dark else "en")
    begin(learner, LESSONS[3])
    for _press in range(2 if dark else 1):  # on a phone it is in the menu
        learner.click(".pointed-at")
    for summary in learner.find("#panel-reference details:not(#reference-order) summary").all():
        summary.click()
    expect(learner.find("#supply-57")).to_be_visible()
    assert learner.serious_violations() == []
    assert learner.find("#panel-reference").evaluate("e => e.scrollWidth <= e.clientWidth")
