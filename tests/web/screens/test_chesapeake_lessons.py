"""Every lesson plays, and what it says about its position is true."""

import re

import pytest

import spieltisch
from spieltisch.chesapeake.actions import Pass, PlaceStation, Run, SellShares
from spieltisch.chesapeake.board import face
from spieltisch.chesapeake.routing import revenue, route_from_legs, run_refusal
from spieltisch.chesapeake.rules import emergency
from spieltisch.chesapeake.runs import best_run_of
from spieltisch.core.language import gettext, using_language
from spieltisch.web.screens.chesapeake.lessons import LESSONS, story
from tests.shared import shared
from tests.web.screens.chesapeake_page import Page, words
from tests.web.tables import Browser

BY_KEY = {lesson.key: lesson for lesson in LESSONS}
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=list(BY_KEY))


def positions(lesson):
    """The match at each step, and then at the closing words."""
    match = lesson.start()
    for step in lesson.steps:
        yield match.copy()
        if step.move is not None:
            match.play(step.move, seat=lesson.seat)
        for action in step.then:
            match.play(action)
    yield match


def states(key):
    return [match.state for match in positions(BY_KEY[key])]


def trains(state):
    return {name: "".join(c.trains) for name, c in state.corporations.items() if c.floated}


def amounts(text):
    return sorted(re.sub(r"\D", "", found) for found in re.findall(r"\d[\d.,]*\d|\d", text))


@each_lesson
def test_a_lesson_can_be_saved_and_every_move_explains_a_wrong_one(lesson):
    *_, last = positions(lesson)
    assert last.record()["actions"]
    assert all(step.instead for step in lesson.steps if step.move is not None)
    assert all(step.points_at for step in lesson.steps)


@each_lesson
def test_a_step_takes_two_or_three_sentences_with_the_same_figures_in_german(lesson):
    texts = [*(step.say for step in lesson.steps), lesson.closing]
    for text in texts:
        assert len(re.findall(r"\.(?: |$)", text)) in (2, 3), text
    for text in filter(None, [*texts, *(step.instead for step in lesson.steps)]):
        with using_language("de"):
            assert gettext(text) != text
            assert set(amounts(gettext(text))) == set(amounts(text)), text


@each_lesson
def test_a_step_that_runs_names_only_revenues_that_are_shown_without_any_click(lesson):
    for step, match in zip(lesson.steps, positions(lesson), strict=False):
        if isinstance(step.move, Run):
            shown = amounts(words(Page(match).controls))
            assert set(re.findall(r"\$(\d+)", step.say)) <= set(shown), step.say


@pytest.mark.parametrize("key", ["forced-purchase", "dumping"])
def test_the_pointer_leads_on_from_whatever_was_opened_before_next(key):
    step, match = BY_KEY[key].steps[1], BY_KEY[key].start()
    for draft in Page(match).drafts():
        ids = {f"#{element.get('id')}" for element in Page(match, draft).elements}
        assert ids.intersection(step.points_at), draft


def test_the_opening_is_the_walkthrough():
    walkthrough = spieltisch.load(shared("chesapeake/walkthrough.json"))
    *_, last = positions(BY_KEY["opening"])
    assert last.actions == walkthrough.actions
    assert last.snapshot() == walkthrough.snapshot()
    assert last.scores[0] == 831


def test_bidding():
    _, outbid, contest, won = states("bidding")
    assert (outbid.cash[0], contest.round.contest) == (600, True)
    assert (won.privates["B&OR"], won.cash[:2]) == (0, (600 - 50 - 120, 600 - 80))


def test_stations_block_both_ways():
    before, tile_laid, later, _ = states("stations")
    assert before.operating.treasury - tile_laid.operating.treasury == 40
    for corporation, end, beyond in (("C&O", "F8", "H6"), ("B&O", "G13", "H14")):
        reached = {
            hex_id for route in best_run_of(later, corporation).routes for hex_id, _ in route.stops
        }
        assert end in reached
        assert beyond not in later.board.reach(corporation).hexes


def test_an_upgrade_lifts_the_block():
    _, before, upgraded, at_run = states("upgrades")
    assert (best_run_of(before, "B&O").revenue, best_run_of(at_run, "B&O").revenue) == (110, 160)
    assert face("G13", "15", 2).edges == {2, 3, 4, 5}
    placed = story.after(131)
    placed.play(PlaceStation("G13", 0))
    assert upgraded.operating.treasury - placed.state.operating.treasury == 60


def test_the_other_run_leaves_the_two_train_nothing():
    board = states("runs")[0].board
    north, middle, south = ["H6", "G7", "F8"], ["F8", "F10", "F12", "G13"], ["G13", "H14"]
    long_way = route_from_legs(board, "3", [north, middle])

    def rule_against(*routes):
        refusal = run_refusal(board, "B&O", ("2", "3"), routes)
        return refusal and refusal.rule

    assert rule_against(long_way) is None
    assert revenue(board, "3", long_way) == 90
    assert rule_against(long_way, route_from_legs(board, "2", [north])) == "C66"
    assert rule_against(long_way, route_from_legs(board, "2", [south])) == "C63"
    assert best_run_of(states("runs")[0], "B&O").revenue == 160


def test_the_export_rusts_six_trains():
    before, _, _, after = states("rusting")
    assert before.new_trains[:2] == ("3", "4")
    assert trains(before) == {"PRR": "223", "B&O": "23", "C&O": "223", "LV": "23"}
    assert (after.phase, trains(after)) == ("4", {"PRR": "3", "B&O": "33", "C&O": "3", "LV": "3"})


def test_a_forced_purchase():
    short, _, raised, bought = states("forced-purchase")
    assert (emergency.shortfall(short), short.operating.treasury) == (32, 190)
    assert short.corporations["PRR"].holdings == (10, 50, 20, 20)
    assert (raised.cash[0] - bought.cash[0], trains(bought)["B&O"]) == (440, "6")


def test_dumping_takes_all_five_shares():
    before, _, after, _ = states("dumping")
    held, dumped = before.corporations["B&O"], after.corporations["B&O"]
    assert (held.holdings[:2], held.treasury, held.trains) == ((60, 20), 190, ("3", "3"))
    assert (dumped.president, dumped.cell, after.cash[0] - before.cash[0]) == (1, held.cell, 900)
    tied = BY_KEY["dumping"].start()
    tied.play(SellShares("B&O", 4))
    assert tied.state.corporations["B&O"].president == 0


def test_the_ending():
    at_run, _, over, _ = positions(BY_KEY["ending"])
    assert at_run.state.bank_broken
    assert best_run_of(at_run.state, "B&O").revenue == 330
    before, paid = story.after(507).state, story.after(508).state
    assert paid.cash[0] - before.cash[0] == 198
    assert paid.corporations["B&O"].price - before.corporations["B&O"].price == 25
    assert (over.is_over, over.scores[0], max(over.scores)) == (True, 7144, 7144)


@pytest.mark.django_db
def test_a_wrong_move_is_explained_by_the_rules_or_by_the_lesson():
    browser = Browser()
    browser.post("/learn/18chesapeake/runs")
    browser.do("next")
    browser.do("next")
    assert browser.do("move", action=Pass().as_dict())["rule"]
    assert "earns less" in browser.do("move", action=Run(()).as_dict())["error"]
    assert browser.loaded.table.version == 2

    best = browser.loaded.match.legal_actions()[0].as_dict()
    best["routes"].reverse()
    assert "Lesson done" in browser.do("move", action=best)["regions"]["prompt"]
