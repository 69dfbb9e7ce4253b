from playwright.sync_api import expect

from spieltisch.core.match import read_action
from spieltisch.web.puzzles.collection import collection_of
from tests.browser import estates
from tests.browser.chromium import SMALL_PHONE


def test_from_the_guide_to_a_solved_puzzle_on_a_phone(person):
    puzzles, learner = collection_of("salamanca").puzzles, person(phone=True)
    puzzle = next(each for each in puzzles if each.area == "tiles")
    learner.page.set_viewport_size(SMALL_PHONE)
    learner.page.goto("/")
    for link in "/guide/salamanca/", "/puzzles/salamanca/#tiles":
        with learner.page.expect_navigation():
            learner.press(f'a[href="{link}"]')
        assert not learner.scrolls_sideways()
        assert learner.serious_violations() == []
    learner.follow(f'#tiles [value="{puzzle.key}"]')
    for answer, verdict in (puzzle.wrong[0], "gives up"), (puzzle.best, "the best move"):
        for control in estates.controls_for(
            learner, read_action(estates.RECORDED.rules, answer.action)
        ):
            learner.click(control)
        expect(learner.find("#verdict")).to_contain_text(verdict)
        if answer is not puzzle.best:
            expect(learner.find("#verdict")).to_contain_text(answer.reasons["en"][-1])
            learner.click("#try-again")
    assert learner.serious_violations() == []
    learner.click("#next-puzzle")
    expect(learner.find("#task")).to_be_visible()
    learner.press("#way-out-1")
    expect(learner.find("#solved")).to_contain_text(f"1 of {len(puzzles)} solved")
