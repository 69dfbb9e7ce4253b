"""The puzzles and guides that come with each game, and the tools that make them."""

import re

import pytest
from markupsafe import escape

import spieltisch
from spieltisch.web.players.models import Player
from spieltisch.web.puzzles import guides
from spieltisch.web.puzzles.collection import collection_of
from spieltisch.web.puzzles.models import Solved
from spieltisch.web.puzzles.page import history_of
from spieltisch.web.screens.registry import screen_for
from spieltisch.web.tables.models import Table
from tests.browser.estates import RECORDED
from tests.web.reviews import salamanca
from tests.web.tables import Browser
from tools import puzzles as finder
from tools.guides.__main__ import figure_of, measure

pytestmark = pytest.mark.django_db
each_game = pytest.mark.parametrize("game", ["salamanca", "18chesapeake"])


def begin(browser, game, puzzle):
    return browser.post(f"/puzzles/{game}/begin", {"puzzle": puzzle.key})


@each_game
def test_there_are_forty_with_legal_answers_and_of_every_theme(game):
    puzzles = collection_of(game).puzzles
    assert len({puzzle.key for puzzle in puzzles}) == len(puzzles) >= 40
    assert {puzzle.area for puzzle in puzzles} == set(screen_for(game).coaching.areas())
    assert {1, 2} <= {puzzle.level for puzzle in puzzles} <= {1, 2, 3}
    for puzzle in puzzles:
        for answer in puzzle.best, *puzzle.wrong:
            history_of(game, puzzle.source).match.at(puzzle.at).play(answer.action)
            assert answer.reasons["en"] != answer.reasons["de"]
        assert all(each.loss > 0 and each.action != puzzle.best.action for each in puzzle.wrong)


@each_game
def test_a_puzzle_tells_why_not_and_counts_only_when_solved_unaided(game):
    browser, (first, second, *rest) = Browser("de"), collection_of(game).puzzles
    assert f'href="/puzzles/{game}/"' in browser.get("/").text
    begin(browser, game, first)
    assert browser.page["state"]["played"] == first.at
    assert escape(first.best.reasons["de"][-1]) not in str(browser.page["regions"])
    wrong = browser.do("move", action=first.wrong[0].action)["regions"]["banners"]
    assert all(escape(reason) in wrong for reason in first.wrong[0].reasons["de"])
    assert "Gelöst" in browser.do("move", action=first.best.action)["regions"]["prompt"]

    assert 'id="task"' in browser.look(puzzle=second.key)["banners"]
    assert 'id="solution"' in browser.look(gives_up=True)["banners"]
    assert "error" in browser.do("move", action=second.best.action)
    assert f"1 von {2 + len(rest)} gelöst" in browser.get(f"/puzzles/{game}/").text
    assert "0 von" in Browser("de").get(f"/puzzles/{game}/").text
    assert Browser().get(f"{browser.address}?puzzle={first.key}").status_code == 404
    assert browser.get(f"{browser.address}?puzzle=none").status_code == 404
    begin(browser, game, second)
    assert Table.objects.count() == 1
    Player.objects.all().delete()
    assert not Solved.objects.exists()


@each_game
@pytest.mark.parametrize("language", ["en", "de"])
def test_a_guide_names_its_source_and_leads_to_each_theme(game, language):
    html = Browser(language).get(f"/guide/{game}/").text
    assert "tools/guides" in html
    themes = re.findall(rf'href="/puzzles/{game}/#(\w+)"', html)
    assert sorted(themes) == sorted(screen_for(game).coaching.areas())
    source = guides.figures_file(game).with_name("templates") / f"guide.{language}.jinja"
    assert not re.search(r"\d", re.sub(r"\{\{.*?\}\}|\{%.*?%\}|<.*?>", "", source.read_text()))


def test_what_the_guides_conclude_follows_from_their_figures():
    def means(game):
        return {name: figure.mean for name, figure in guides.measured(game).figures.items()}

    f = means("salamanca")
    assert f["from.sales"] > f["score"] / 2 > 5 * f["from.income"]
    assert f["claim.value"] > max(f["sale.value"] / 2, 1.5 * f["plague.harm"])
    assert (f["take.building"] > 0.8, f["turn.conde"] > f["turn.plague"]) == (True, True)
    f = means("18chesapeake")
    assert f["from.dividends"] > f["score"] / 2
    assert (f["withholds"] < 0.15, f["idle_cash"] < 70, f["private.sold"] > 0.8) == (True,) * 3
    assert max(f[f"train.runs.{train}"] for train in "234") < 5
    assert f["train.pocket.D"] > 0


def test_a_guides_figures_are_counted_with_the_error_between_games():
    figures = measure([(RECORDED, [1]), (RECORDED, [2])]).figures
    assert figures["score"].mean == sum(RECORDED.scores[1:]) / 2
    parts = (figure.mean for name, figure in figures.items() if name.startswith("from."))
    assert sum(parts) == figures["score"].mean
    assert figure_of([[1, 1, 1], [3, 3, 3]]) == guides.Figure(2, 1, 6)


def test_the_finder_resumes_where_it_was_stopped(tmp_path, monkeypatch, capsys):
    salamanca(6).save(game := tmp_path / "game.json")
    looked_at = []

    def suspect(view, played, levels, full):
        looked_at.append(len(view.events))
        if len(looked_at) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(finder, "suspect", suspect)
    arguments = [str(tmp_path / "work"), str(game)]
    with pytest.raises(KeyboardInterrupt):
        finder.main(arguments)
    finder.main(arguments)
    assert (len(looked_at), len(set(looked_at))) == (7, 6)
    assert "0 confirmed" in capsys.readouterr().out


def test_the_finder_confirms_no_move_that_is_worse_than_another():
    view = spieltisch.new("18chesapeake", ["Ann", "Ben"], seed=1).view(0)
    wild = spieltisch.new("18chesapeake", ["Ann", "Ben"], seed=1).advance(
        {"type": "bid", "private": "C-P", "price": 900}
    )
    assert finder.confirm(view, wild.action, view.legal_actions[0]) is None
