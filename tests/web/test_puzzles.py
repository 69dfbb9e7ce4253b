"""The puzzles and guides that come with each game, and the tools that make them."""

import gzip
import json
import re
from collections import Counter
from types import SimpleNamespace

import pytest
from markupsafe import escape

import spieltisch
from spieltisch.chesapeake.actions import Bid
from spieltisch.web.players.models import Player
from spieltisch.web.puzzles import guides
from spieltisch.web.puzzles.collection import LEVELS, collection_of
from spieltisch.web.puzzles.models import Solved
from spieltisch.web.puzzles.page import history_of
from spieltisch.web.screens.registry import screen_for
from spieltisch.web.tables.models import Table
from tests.browser.estates import RECORDED
from tests.web.tables import Browser
from tools import selfplay
from tools.guides.__main__ import figure_of, measure
from tools.puzzles import __main__ as finder
from tools.puzzles import judging

pytestmark = pytest.mark.django_db
each_game = pytest.mark.parametrize("game", ["salamanca", "18chesapeake"])


def begin(browser, game, puzzle):
    return browser.post(f"/puzzles/{game}/begin", {"puzzle": puzzle.key})


@each_game
def test_there_are_forty_with_legal_answers_and_of_every_theme(game):
    puzzles = collection_of(game).puzzles
    assert len({puzzle.key for puzzle in puzzles}) == len(puzzles) >= 40
    assert {puzzle.area for puzzle in puzzles} == set(screen_for(game).coaching.areas())
    levels, themes = Counter(each.level for each in puzzles), Counter(e.area for e in puzzles)
    assert set(levels) == set(LEVELS)
    assert min(*levels.values(), *themes.values()) >= 4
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
    if all(figure.mean != 1 for figure in guides.measured(game).figures.values()):
        assert not re.search(r"100\s?%", html)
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
    assert (f["withholds"] < 0.15, f["private.sold"] > 0.8) == (True, True)
    assert 50 < f["idle_cash"] < 100, "about the price of one share"
    assert max(f[f"train.runs.{train}"] for train in "234") < 5
    assert f["train.pocket.D"] > 0


def test_a_guides_figures_are_counted_with_the_error_between_games():
    measured = measure([RECORDED, RECORDED])
    figures = measured.figures
    assert figures["score"] == guides.Figure(round(sum(RECORDED.scores) / 3, 3), 0, 6)
    assert (measured.under("score"), len(measured.under("turn."))) == ([], 4)
    parts = (figure.mean for name, figure in figures.items() if name.startswith("from."))
    assert sum(parts) == pytest.approx(figures["score"].mean, abs=0.01)
    assert figure_of([[1, 1, 1], [3, 3, 3]]) == guides.Figure(2, 1, 6)


def test_the_finder_plays_each_game_once_and_resumes_where_it_was_stopped(
    tmp_path, monkeypatch, capsys
):
    random, seated, looked_at = spieltisch.bot("random", seed=1), [], []
    answer = collection_of("salamanca").puzzles[0].best

    def confirm(view, best, wanted):
        looked_at.append((len(view.events), ("tiles", 2) in wanted))
        if len(looked_at) == 3:
            raise KeyboardInterrupt
        return ("tiles", 2, answer, [answer]) if len(looked_at) == 2 else None

    monkeypatch.setattr(spieltisch, "bot", lambda level, seed: seated.append(level) or random)
    monkeypatch.setattr(finder, "suspect", lambda view, best, wanted: view.round < 3)
    monkeypatch.setattr(finder, "confirm", confirm)
    monkeypatch.setattr(finder, "file_of", lambda game: tmp_path / "puzzles.json.gz")
    arguments = ["salamanca", str(tmp_path), "--games", "1", "--install"]
    with pytest.raises(KeyboardInterrupt):
        finder.main(arguments)
    finder.main(arguments)
    assert seated == ["expert"] * 4
    assert looked_at[2] == looked_at[3]
    assert len(set(looked_at)) == len(looked_at) - 1
    assert [is_wanted for _events, is_wanted in looked_at[:3]] == [True, True, False]
    assert "1 confirmed" in capsys.readouterr().out
    written = json.loads(gzip.decompress((tmp_path / "puzzles.json.gz").read_bytes()))
    assert len(written["records"]["0"]["actions"]) == written["puzzles"][0]["at"] == 1


def test_a_game_that_would_repeat_an_earlier_one_turns_off(tmp_path, monkeypatch):
    first = SimpleNamespace(choose=lambda view: view.legal_actions[0])
    monkeypatch.setattr(spieltisch, "new", lambda *_, new=spieltisch.new, seed: new(*_, seed=1))
    monkeypatch.setattr(spieltisch, "bot", lambda level, seed: first)
    monkeypatch.setattr(selfplay, "something_new", lambda view, known: view.legal_actions[-1])
    one, two = (selfplay.game_of("salamanca", number, tmp_path).actions for number in (0, 1))
    assert one[: selfplay.OPENING] == two[: selfplay.OPENING]
    assert one != two


@pytest.mark.parametrize(
    ("easy", "normal", "hard", "level"),
    [
        ("rrw", "rrr", "rrr", None),
        ("www", "rrw", "rrr", 1),
        ("rrr", "wwr", "wrr", 2),
        ("www", "www", "wrw", 3),
    ],
)
def test_the_highest_level_that_is_mostly_wrong_sets_the_difficulty(easy, normal, hard, level):
    assert judging.difficulty({3: hard, 2: normal, 1: easy}, ["w"]) == level


def test_the_finder_confirms_a_clearly_better_move_and_no_worse_one(monkeypatch):
    view = spieltisch.new("18chesapeake", ["Ann", "Ben"], seed=1).view(0)
    sound, wild = spieltisch.analyse(view).candidates[0].action, Bid("C-P", 900)
    wanted = [("auction", level) for level in LEVELS]
    monkeypatch.setattr(judging, "CONFIRMING", (0.5,))
    tries = {3: [sound], 2: [wild], 1: [wild]}
    monkeypatch.setattr(judging, "_tries", lambda view, wanted: tries)
    area, level, best, (wrong,) = judging.confirm(view, sound, wanted)
    assert (area, level, best.action, wrong.action) == (
        "auction",
        2,
        sound.as_dict(),
        wild.as_dict(),
    )
    assert judging.confirm(view, sound, [("auction", 3)]) is None
    assert judging.confirm(view, wild, wanted) is None
