from dataclasses import replace

import pytest

import spieltisch
from spieltisch.catalog import GAMES
from tests.analysis.scripted import Scripted, random_game

MATCH = random_game(1)
VIEW = MATCH.at(0).view(MATCH.steps[1].seat)


def test_candidates_have_an_error_and_are_each_set_against_the_best_other(monkeypatch):
    Scripted(monkeypatch, MATCH, {0: [0.1, 0.3]}, doubt=0.02)
    played = MATCH.actions[0]
    analysis = spieltisch.analyse(VIEW, also=[played.as_dict(), played])
    best, other = analysis.candidates
    assert (best.error, best.reasons) == (0.02, ("en 0.50 0.3",))
    assert (other.action, other.lead, other.reasons) == (played, 1, ("en 0.30 0.5",))
    assert other.error == pytest.approx(0.1)
    assert analysis.as_dict()["candidates"][1]["action"] == played.as_dict()


@pytest.mark.parametrize("seat", [None, 1 - VIEW.seat])
def test_an_onlooker_gets_chances_but_no_moves(monkeypatch, seat):
    Scripted(monkeypatch, MATCH)
    view = MATCH.at(0).view(seat)
    assert spieltisch.analyse(view).as_dict() == {
        "chances": [0.5, 0.5],
        "scores": [40, 40],
        "candidates": [],
    }
    with pytest.raises(ValueError, match="not with this view's seat"):
        spieltisch.analyse(view, also=MATCH.actions)


def test_a_finished_game_is_counted():
    match = random_game(1000)
    analysis = spieltisch.analyse(match.view(None))
    assert list(analysis.scores) == match.scores
    assert analysis.chances[match.scores.index(max(match.scores))] == 1


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"also": [{"type": "done"}]}, spieltisch.IllegalAction, "card"),
        ({"also": [{"type": "end_game"}]}, ValueError, "Stopping the game"),
        ({"effort": 0}, ValueError, "above 0"),
        ({"effort": float("nan")}, ValueError, "above 0"),
        ({"effort": "2"}, ValueError, "above 0"),
        ({"effort": 10**6}, ValueError, "at most"),
    ],
)
def test_bad_arguments_are_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        spieltisch.analyse(VIEW, **arguments)


def test_a_match_is_no_view():
    with pytest.raises(TypeError, match="takes a view"):
        spieltisch.analyse(MATCH)


def test_a_game_needs_no_judge(monkeypatch):
    monkeypatch.setitem(GAMES, "salamanca", replace(GAMES["salamanca"], judge=None))
    assert "expert" not in GAMES["salamanca"].levels
    with pytest.raises(ValueError, match="Salamanca has no judge"):
        spieltisch.review(MATCH)
