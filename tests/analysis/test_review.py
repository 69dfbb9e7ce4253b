import json
import pickle

import pytest
from typer.testing import CliRunner

import spieltisch
from spieltisch.analysis.review import verdicts, without_repeats
from spieltisch.cli import app
from spieltisch.core.judge import Judge, Shortfall
from spieltisch.core.language import using_language
from tests.analysis.scripted import Scripted, random_game

MATCH = random_game(12)


def findings(match=MATCH):
    return spieltisch.review(match).findings


@pytest.mark.parametrize(
    ("seats", "loss", "grades"),
    [
        (2, 0.04, []),
        (2, 0.06, ["inaccuracy"]),
        (2, 0.11, ["mistake"]),
        (2, 0.16, ["blunder"]),
        (4, 0.03, ["inaccuracy"]),
        (4, 0.08, ["blunder"]),
    ],
)
def test_grades_are_scaled_to_the_even_share(monkeypatch, seats, loss, grades):
    match = random_game(2, seats)
    Scripted(monkeypatch, match, {1: [loss, loss]})
    assert [finding.grade for finding in findings(match)] == grades


def test_the_loss_is_that_of_the_fresh_futures(monkeypatch):
    Scripted(monkeypatch, MATCH, {0: [0.3, 0.3], 1: [0.3, 0.3]}, {1: [0.11, 0.13]})
    (finding,) = findings()
    assert (finding.at, finding.seat) == (1, MATCH.steps[2].seat)
    assert finding.played == MATCH.actions[1] != finding.better
    assert (finding.loss, finding.money, finding.exact) == (pytest.approx(0.12), 2, False)


@pytest.mark.parametrize(("losses", "doubt"), [([0.4, -0.1, 0.3, -0.1], 0), ([0.2, 0.2], 0.11)])
def test_it_keeps_quiet_unless_it_is_sure(monkeypatch, losses, doubt):
    Scripted(monkeypatch, MATCH, {1: losses}, doubt=doubt)
    assert findings() == ()


@pytest.mark.parametrize(
    ("anew", "reported"), [([0.11, 0.13], [0.12]), ([0.4, 0.4], [0.2]), ([0.4, -0.1], [])]
)
def test_a_loss_must_stand_a_challenge_and_the_smaller_estimate_counts(monkeypatch, anew, reported):
    judge = Scripted(monkeypatch, MATCH, {1: [0.2, 0.2]})
    judge.challenge = lambda view, better, played, effort: judge.lines(
        view, [better.action, played.action], {1: anew}
    )
    assert [finding.loss for finding in findings()] == pytest.approx(reported)


def test_a_chance_missed_turn_after_turn_is_reported_once_for_each_seat(monkeypatch):
    match = random_game(90)
    cards = [n for n, action in enumerate(match.actions) if action.as_dict()["type"] == "play_card"]
    own, others = ([n for n in cards if match.steps[n + 1].seat == seat] for seat in (0, 1))
    judge = Scripted(monkeypatch, match, dict.fromkeys([*own[:3], own[-1], others[1]], (0.2, 0.2)))
    judge.topic = lambda view, played, better: "the same"
    again = {finding.at: finding.again for finding in findings(match)}
    assert again == {own[0]: (own[1], own[2]), others[1]: (), own[-1]: ()}


def test_what_was_done_later_in_the_turn_was_not_missed(monkeypatch):
    judge, asked = Scripted(monkeypatch, MATCH, {2: [0.2, 0.2]}), []
    judge.made_up_for = lambda view, better, later: asked.append(later) or True
    assert findings() == ()
    assert asked[0][0] == MATCH.actions[3]
    assert Judge.made_up_for(judge, None, MATCH.actions[3], asked[0])


def test_a_counted_loss_is_reported_however_small(monkeypatch):
    judge = Scripted(monkeypatch, MATCH)
    judge.shortfall = lambda view, _: judge.number(view) == 1 and Shortfall(judge.rival(view), 10)
    assert [(each.at, each.money, each.exact) for each in findings()] == [(1, 10, True)]


def test_the_judge_sees_only_the_movers_view(monkeypatch):
    judge = Scripted(monkeypatch, MATCH)
    findings()
    assert len(judge.views) > 8
    for view in judge.views:
        then = MATCH.at(judge.number(view))
        assert view == then.view(then.to_act)


def test_a_review_made_in_pieces_is_the_same(monkeypatch):
    Scripted(monkeypatch, MATCH, {1: [0.2, 0.2], 2: [0.2, 0.2]})
    shown = []
    whole = spieltisch.review(MATCH, progress=lambda *step: shown.append(step))
    pieces = [pickle.loads(pickle.dumps(next(verdicts(MATCH, at)))) for at in range(13)]
    assert whole.chances == tuple(piece.chances for piece in pieces)
    assert whole.findings == without_repeats(MATCH, filter(None, (p.finding for p in pieces)))
    assert shown == [(done, 13) for done in range(1, 14)]


def test_reasons_follow_the_readers_language(monkeypatch):
    Scripted(monkeypatch, MATCH, {1: [0.2, 0.2]})
    (finding,) = findings()
    with using_language("de"):
        assert finding.as_dict()["reasons"] == ["de 0.50 0.3"]
    assert finding.reasons == ("en 0.50 0.3",)


def test_a_stopped_game_ends_with_its_standings(monkeypatch):
    match = random_game(3)
    match.play({"type": "end_game"})
    Scripted(monkeypatch, match).forecast = lambda view: ([3, 1], [0, 0])
    assert spieltisch.review(match).chances[-2:] == ((0.75, 0.25), (0.5, 0.5))


def test_the_command_prints_text_or_json(monkeypatch, tmp_path):
    Scripted(monkeypatch, MATCH, {1: [0.2, 0.2]})
    MATCH.save(path := tmp_path / "game.json")
    text, data, refused = (
        CliRunner().invoke(app, ["review", str(path), *more])
        for more in ([], ["--json"], ["--effort", "0"])
    )
    assert "blunder, 20.0 points of winning chance and about 2 in money" in text.stdout
    assert f"Played: {MATCH.actions[1]}" in text.stdout
    assert json.loads(data.stdout) == spieltisch.review(MATCH).as_dict()
    assert (refused.exit_code, "The effort must be above 0" in refused.stderr) == (2, True)
