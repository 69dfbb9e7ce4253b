"""The computer on the analysis board: its figures, fair play, the queue, and practice."""

import json
import re

import pytest
from markupsafe import escape

import spieltisch
from spieltisch.catalog import find_judge
from spieltisch.chesapeake.actions import Bid, Run
from spieltisch.core.judge import Line
from spieltisch.core.values import EndGame
from spieltisch.web.common.limits import caller
from spieltisch.web.plans import analyst, boards, thinking
from spieltisch.web.review.models import Analysis
from spieltisch.web.screens.chesapeake.lessons import story
from spieltisch.web.tables.loading import load
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.opening import HERE, REMOTE, bot_at
from tests.web.reviews import finish, review, salamanca, short_run, sit_at, stopped, wild_bids
from tests.web.tables import Browser, move_on, own_device, sit_down, spectator_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("slices")]


@pytest.fixture(autouse=True)
def _nothing_known(monkeypatch):
    monkeypatch.setattr(analyst, "_answers", {})
    monkeypatch.setattr(analyst, "_failures", {})


@pytest.fixture
def advice(think):
    def read(browser, **state):
        browser.look(**state)
        think()
        return browser.look()["banners"]

    return read


def chances(html):
    return [int(figure) for figure in re.findall(r'class="chance">(\d+)', html)]


def percent(candidate):
    return round(100 * candidate.chance)


def test_the_best_moves_and_the_one_tried_are_those_of_the_library(advice):
    match = stopped(salamanca(4))
    browser, view = sit_at(match), match.at(3).view(match.at(3).to_act)
    browser.do("plan", at=3)
    assert 'id="thinking"' in browser.look()["banners"]
    for effort in 1, 4:
        played = match.actions[3]
        candidates = spieltisch.analyse(view, also=[played], effort=effort).candidates
        listed = [c for n, c in enumerate(candidates) if n < 3 or c.action == played]
        html = advice(browser, effort=effort)
        assert chances(html) == list(map(percent, listed))
        assert all(escape(reason) in html for each in listed for reason in each.reasons)
    assert 'data-sketched="1"' in browser.page["regions"]["board"]

    tried = next(a for a in view.legal_actions if a not in [c.action for c in candidates])
    browser.do("move", action=tried.as_dict())
    assert browser.page["state"]["effort"] == 1
    candidates = spieltisch.analyse(view, also=[played, tried]).candidates
    (own,) = re.findall(r'<li class="latest">.*?</li>', advice(browser), re.S)
    assert chances(own) == [percent(c) for c in candidates if c.action == tried]


def test_moves_are_equal_within_their_errors_and_a_short_run_never_is():
    view = story.after(0).view(0)
    best, *rest = thinking.rate(view, [Bid("CV", 590), Bid("CV", 205), Bid("CV", 210)], 1, "en")
    for each in rest:
        apart = best.candidate.chance - each.candidate.chance
        assert each.is_equal == (apart**2 <= best.candidate.error**2 + each.candidate.error**2)
    assert any(each.is_equal for each in rest)
    assert (rest[-1].candidate.action, rest[-1].is_equal) == (Bid("CV", 590), False)
    match = short_run()
    view, run = match.at(132).view(match.at(132).to_act), match.actions[132]
    short = next(r for r in thinking.rate(view, [run], 1, "en") if r.candidate.action == run)
    assert (short.is_equal, bool(short.grade)) == (False, True)


def test_among_people_help_must_be_asked_for_at_each_move_and_shows_in_the_log(advice):
    ann = own_device("18chesapeake")
    watcher = spectator_of(ann)
    ann.do("plan")
    assert 'id="consult"' in advice(ann)
    assert not analyst._answers
    for _press in range(2):
        ann.do("consult")
    assert chances(advice(ann))
    assert watcher.look()["log"].count("Ann asks the computer") == 1
    move_on(watcher.loaded)
    assert not chances(advice(ann, at=0))
    watcher.do("plan")
    assert "only those who play" in advice(watcher)
    assert "error" in watcher.do("consult")


def test_nobody_is_offered_help_that_they_would_not_get(advice):
    game = sit_down("salamanca")
    ben = Browser().use(game.seats[(game.match.to_act + 1) % 3].token)
    ben.do("plan")
    assert "only your own decisions" in advice(ben)
    assert 'id="consult"' not in advice(ben)


@pytest.mark.parametrize("on_the_board", [False, True])
@pytest.mark.parametrize("hints", [False, True])
def test_playing_on_against_bots_counts_as_help(hints, on_the_board):
    ann = Browser().use(sit_down("18chesapeake", hints=hints).seats[0].token)
    watcher = spectator_of(ann)
    if on_the_board:
        ann.do("plan")
    assert ("go" if hints else "error") in ann.do("play_on", seat=0, to="easy")
    assert ("Ann asks the computer" in watcher.look()["log"]) is hints
    assert "error" in watcher.do("play_on", seat=0, to="easy")


@pytest.mark.parametrize("fields", [{"hints": False}, {"rated": True}])
@pytest.mark.parametrize("others", [REMOTE, bot_at("easy")])
def test_no_help_where_hints_are_off(advice, fields, others):
    ann = Browser().use(sit_down("18chesapeake", [HERE, others], **fields).table.host_token)
    ann.do("plan")
    assert "Hints are off" in ann.do("consult")["error"]
    assert "error" in ann.do("hint")
    assert "Hints are off" in advice(ann, puzzle="0", effort=4)
    assert not analyst._answers


@pytest.mark.parametrize(("others", "has_chances"), [(REMOTE, False), (bot_at("easy"), True)])
def test_a_running_salamanca_shows_chances_only_among_bots_and_never_a_lead(
    advice, others, has_chances
):
    first = sit_down("salamanca").match.to_act
    game = sit_down("salamanca", [HERE if seat == first else others for seat in range(3)])
    ann = Browser().use(game.table.host_token)
    ann.do("plan")
    ann.do("consult")
    html = advice(ann)
    assert 'id="best-1"' in html
    assert ("%" in html) is has_chances
    assert set(re.findall(r'class="lead">(.*?)<', html)) == {""}
    ann.do("move", action=game.match.legal_actions()[0].as_dict())
    html = advice(ann)
    assert "only your own decisions" in html
    assert 'id="best-1"' not in html
    assert not re.search("graph|data-chance", ann.page["regions"]["banners"])


def test_boards_take_turns_are_told_their_place_and_keep_only_their_latest_question(think):
    def ask(browser, *numbers):
        return analyst.ask("table", browser, [analyst.Question(abs, n) for n in numbers])

    assert "is thinking" in ask("ann", 1)
    ask("ann", 2, 3)
    assert "behind 1 other board" in ask("ben", 4)
    think(1)
    assert "behind 1 other board" in ask("ann", 2, 3)
    think()
    assert list(analyst._answers.values()) == [2, 4, 3]
    assert ask("ann", 2, 3) == ""
    for browser in range(analyst.MOST_AT_ONCE):
        ask(browser, 5)
    assert "Too many" in ask("one more", 5)
    token = caller.set("192.0.2.1")
    assert "In the queue" in ask("elsewhere", 5)
    caller.reset(token)


def test_a_failed_analysis_is_said_and_not_asked_again_at_once(think):
    question = [analyst.Question(abs, "no number")]
    analyst.ask("table", "ann", question)
    think()
    assert "no answer" in analyst.ask("table", "ann", question)
    assert not analyst._waiting


def test_a_finding_stays_at_its_moment_with_both_moves_on_the_board(think):
    browser = sit_at(short_run())
    review(browser)
    Analysis.objects.update(sketched=133, done=131)
    finish(browser)
    browser.do("plan", at=132)
    regions = browser.page["regions"]
    assert "That missed $100." in regions["banners"]
    assert re.findall(r'data-sketched="(\w+)" class="\w+ piece', regions["board"]) == [
        "better",
        "played",
    ]

    browser.do("learn", seat=story.after(132).to_act)
    browser.look(puzzle="132")
    assert browser.page["state"]["played"] == 132
    assert "$100 below the best" in browser.page["regions"]["controls"]
    browser.do("move", action=short_run().actions[132].as_dict())
    think()
    assert "That misses $100." in browser.look()["banners"]
    assert "error" in browser.do("move", action=EndGame().as_dict())
    assert "Solved" in browser.do("move", action=story.ACTIONS[132].as_dict())["regions"]["prompt"]


def test_practice_accepts_any_good_move_tells_why_not_and_keeps_progress(think):
    match = wild_bids()
    finding, browser = spieltisch.review(match).findings[0], sit_at(match)
    view = match.at(finding.at).view(finding.seat)
    finish(browser)
    assert 'id="learn"' in review(browser, whose=str(finding.seat))
    browser.do("learn", seat=finding.seat)
    assert not re.search("✓|best-1|solution", str(browser.page["regions"]))

    def answer(action):
        browser.do("move", action=action.as_dict())
        think()
        return browser.look()["banners"]

    assert "played in the game" in answer(finding.played)
    wrong = thinking.mark(view, finding.better, Bid("C-P", 550), finding.loss, "en")
    assert wrong.reasons
    assert all(escape(reason) in answer(Bid("C-P", 550)) for reason in wrong.reasons)
    assert 'id="solution"' in browser.look(gives_up=True, tried="")["banners"]
    assert boards.tree_of(browser.loaded).solved == []

    browser.get(f"{browser.address}?puzzle={finding.at}")
    others = [r.candidate.action for r in thinking.rate(view, [Bid("CV", 210)], 1, "en")]
    others.remove(finding.better)
    _better, *rest = find_judge(view.game).compare(view, [finding.better, *others], 1)
    good = max(rest, key=lambda line: line.chance).action
    assert "about as good" in answer(good)
    assert boards.tree_of(browser.loaded).solved == [finding.at]
    for nonsense in "{", "[]", '{"type": "pay"}', '{"type": "end_game"}':
        assert 'id="task"' in browser.look(tried=nonsense)["banners"]


def test_a_wrong_answer_gets_the_better_moves_reasons_but_not_its_name(monkeypatch):
    view, told = story.after(0).view(0), ("The CV pays.", "The C-P is dear.", "The CVX is none.")
    best, tried = (Line(Bid(private, 300), [], []) for private in ("CV", "C-P"))
    monkeypatch.setattr(find_judge(view.game), "reasons", lambda _, line, __: told * (line is best))
    assert thinking.why_not(view, tried, best) == told[1:]
    assert thinking.why_not(view, Line(Bid("CV", 500), [], []), best) == told


def test_a_pasted_game_has_a_review_and_no_table_to_play_at():
    browser, match = Browser(), story.after(3)
    browser.post("/review/open", {"text": json.dumps(match.record())})
    assert 'id="review-story"' in browser.page["regions"]["overlay"]
    study = browser.address
    browser.do("move", action=match.legal_actions()[0].as_dict())
    assert load(study.split("/")[2]).history.played == 3
    assert study not in browser.get("/").text
    assert study in browser.get("/review/").text
    assert Browser().get(study).status_code == 404
    browser.get(study)
    browser.do("delete")
    assert not Table.objects.exists()


def test_a_bad_paste_is_kept_and_a_good_beginning_is_offered():
    browser, record = Browser(), story.after(3).record()
    for text, says in (
        ("", "Paste a game"),
        ("<b>{", "not JSON"),
        ("{}", "neither a saved game"),
        ("https://18xx.games/game/1", "is a link"),
    ):
        answer = browser.post("/review/open", {"text": text})
        assert (answer.status_code, says in answer.text) == (422, True)
        assert f">{escape(text)}</textarea>" in answer.text
    record["actions"].append({"seat": 3, **Run(()).as_dict()})
    form = {"text": json.dumps(record)}
    assert "Review it up to action 3" in browser.post("/review/open", form).text
    assert not Table.objects.exists()
    browser.post("/review/open", form | {"partly": "yes"})
    assert browser.page["state"]["played"] == 3
