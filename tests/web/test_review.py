import csv
import io
import os
import re
from concurrent.futures import CancelledError
from functools import partial
from xml.etree import ElementTree

import pytest
from markupsafe import escape

import spieltisch
from spieltisch.chesapeake.actions import Bid
from spieltisch.web.live.pools import PEOPLE
from spieltisch.web.review import analysis
from spieltisch.web.review.models import Analysis
from spieltisch.web.screens.chesapeake.lessons import story
from spieltisch.web.tables.opening import HERE, REMOTE, open_game
from tests.web.reviews import finish, review, salamanca, short_run, sit_at, stopped, wild_bids
from tests.web.tables import Browser, move_on

pytestmark = pytest.mark.django_db


def spreadsheet(browser, separator=","):
    content = browser.get(f"{browser.address}review/rounds.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))


@pytest.mark.parametrize(
    ("make", "fields", "is_open"),
    [
        (lambda: stopped(salamanca(6)), {}, True),
        (lambda: salamanca(6), {}, False),
        (lambda: story.after(20), {}, True),
        (lambda: story.after(20), {"hints": False}, False),
        (lambda: stopped(story.after(20)), {"hints": False}, True),
        (lambda: story.after(0), {}, False),
    ],
    ids=["finished", "secrets", "from a file", "no hints", "no hints, finished", "begun here"],
)
def test_who_gets_a_review(make, fields, is_open):
    browser = sit_at(make(), **fields)
    if browser.loaded.is_running:
        move_on(browser.loaded)
    assert ('id="tab-review"' in browser.look()["tabs"]) is is_open
    assert browser.get(f"{browser.address}review/rounds.csv").status_code == (
        200 if is_open else 403
    )


def test_a_running_game_with_people_at_other_screens_gets_none():
    table = open_game(story.after(20), [HERE, HERE, HERE, REMOTE])
    assert 'id="tab-review"' not in Browser().use(table.host_token).look()["tabs"]


def test_a_new_games_graph_does_not_wait_for_the_queue(slices, monkeypatch):
    queued = []
    monkeypatch.setattr(analysis.REVIEWS, "submit", lambda *task: queued.append(partial(*task)))
    monkeypatch.setattr(analysis, "close_old_connections", lambda: None)
    monkeypatch.setattr(analysis, "_without_graph", set())
    first, second = (sit_at(stopped(salamanca(3))) for _game in range(2))
    review(first)
    queued.pop()()
    review(first)
    assert "graph-review" not in review(second)
    queued.pop(0)()
    assert "graph-review" in review(second)


def test_the_table_by_round_has_the_walkthroughs_figures():
    heading, *rows = spreadsheet(sit_at(story.after(83)))
    first, second = (
        dict(zip(heading, row, strict=True)) for row in rows if row[0].startswith("Operating")
    )
    assert [second[f"Worth: S{n}"] for n in (1, 2, 3, 4)] == ["831", "606", "646", "610"]
    assert [row["Share price: B&O"] for row in (first, second)] == ["85", "95"]
    assert [row["Revenue: B&O"] for row in (first, second)] == ["0", "60"]
    assert [row["Revenue: PRR"] for row in (first, second)] == ["", "0"]
    assert second["Revenue: LV"] == "50"
    # S2 paid face value and par for everything, and the privates have yet to pay.
    assert [row[:1] + row[2:3] for row in rows[:2]] == [
        ["Auction", "600"],
        ["Stock round 1", "600"],
    ]


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("de", ";")])
@pytest.mark.parametrize(
    "names", [("=1+1", "+49", "-A1", "@SUM(1)"), ("007", "1/2", 'Jö "J", 李', "مريم")]
)
def test_names_stay_text_in_a_spreadsheet(names, language, separator):
    match = stopped(salamanca(20, names))
    heading, *rows = spreadsheet(sit_at(match, language), separator)
    label = {"en": "Score", "de": "Punktestand"}[language]
    assert heading[1:] == [f"{label}: {name}" for name in names]
    assert rows[-1][1:] == [str(score) for score in match.scores]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("separator", [",", ";"])
def test_a_spreadsheet_with_the_other_separator_finds_no_formula_either(language, separator):
    browser = sit_at(stopped(salamanca(4, ("a;=1+1;", "b, -A1,"))), language)
    cells = [cell.lstrip(' "') for row in spreadsheet(browser, separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_names_stay_text_on_the_page(slices):
    html = finish(sit_at(stopped(salamanca(12, ("<i>Ann</i>", "Ben")))))
    assert "&lt;i&gt;Ann" in html
    assert "<i>" not in html


def test_a_run_below_the_best_is_counted_and_drawn(slices):
    browser = sit_at(short_run())
    review(browser)
    Analysis.objects.update(done=130)
    html = finish(browser)
    assert all(words in html for words in ("$100 missed", "As played: $60", "The best run: $160"))
    assert 'href="?at=132"' in html
    assert "$100 missed" not in review(browser, whose="1")

    pictures = f"{browser.address}review/pictures"
    played, best = (browser.get(f"{pictures}/132/{n}.svg").content for n in ("played", "best"))
    drawn = [ElementTree.fromstring(svg).find(".//*[@id='map-routes']") for svg in (played, best)]
    assert 0 < len(list(drawn[0].iter())) < len(list(drawn[1].iter()))
    assert browser.get(f"{pictures}/131/best.svg").status_code == 404


def test_the_findings_are_those_of_the_library_with_the_gravest_first(slices):
    match = wild_bids()
    html = finish(sit_at(match))
    found = sorted(spieltisch.review(match).findings, key=lambda finding: -finding.loss)
    assert found
    assert analysis.findings_of(Analysis.objects.get(), match) == sorted(found, key=lambda f: f.at)
    assert re.findall(r'id="doubt-(\d+)"', html) == [str(finding.at) for finding in found]
    for finding in found:
        assert f"{round(100 * finding.loss)} points of winning chance" in html
        assert escape(f'{{"at":{finding.at}}}') in html
        assert all(escape(reason) in html for reason in finding.reasons)


def test_findings_that_an_earlier_release_stored_are_worked_out_again(slices, monkeypatch):
    browser = sit_at(stopped(salamanca(2)))
    with monkeypatch.context() as earlier:
        earlier.setattr(analysis, "FORMAT", 1)
        review(browser)
        Analysis.objects.update(done=3, found={"findings": [{"at": 0, "loss": 5}]})
    assert "<progress" in review(browser)


def test_work_shows_its_progress_and_is_done_once(slices):
    browser = sit_at(stopped(salamanca(3)))
    assert 'value="0" max="4"' in review(browser)
    analysis.advance(browser.loaded)
    assert 'id="graph-review"' in review(browser), "before any move is examined"
    assert slices == []
    analysis.advance(browser.loaded)
    assert 'value="1" max="4"' in review(browser)
    assert "<progress" not in finish(browser)
    analysis.advance(browser.loaded)
    finish(browser)
    assert slices == [0, 1, 2, 3]


def test_a_move_extends_the_work_and_an_undo_starts_it_afresh(slices):
    browser = sit_at(story.after(1))
    finish(browser)
    browser.move()
    finish(browser)
    assert slices == [0, 1]
    browser.do("undo")
    browser.do("move", action=Bid("CV", 210).as_dict())
    finish(browser)
    assert slices == [0, 1, 0, 1]


@pytest.mark.parametrize("stop", [CancelledError, ConnectionError])
def test_a_stopped_process_leaves_the_work_due(monkeypatch, stop):
    browser = sit_at(stopped(salamanca(3)))
    monkeypatch.setattr(analysis.analyst, "run", raising(stop))
    analysis.advance(browser.loaded)
    assert analysis.unfinished_tables() == [browser.loaded.table.id]


def test_a_fault_is_shown_and_can_be_tried_again(monkeypatch):
    browser = sit_at(stopped(salamanca(3)))
    monkeypatch.setattr(analysis.analyst, "run", raising(ZeroDivisionError))
    assert "could not finish" in finish(browser)
    assert "<progress" in browser.do("review_again")["regions"]["overlay"]


def raising(error):
    def run(*_arguments):
        raise error

    return run


def test_the_analyst_is_no_bot_and_gives_way_to_them():
    browser = sit_at(stopped(salamanca(3)))
    try:
        analysis.advance(browser.loaded)
        assert Analysis.objects.get().sketched > 0
        assert analysis.analyst.run(60, os.nice, 0) >= 10
        assert (
            PEOPLE.workers.run(60, os.getpid) != analysis.analyst.run(60, os.getpid) != os.getpid()
        )
    finally:
        analysis.analyst.close()
