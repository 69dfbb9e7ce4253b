import json
import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from pettingzoo.test import api_test

import spieltisch
from spieltisch import catalog
from spieltisch.core.values import Event
from tests.third_game.rules import Dealt, Play

pytestmark = pytest.mark.usefixtures("tricks")
ROOT = Path(__file__).parents[2]


def dealt(*hands):
    return spieltisch.new("tricks", ["Ann", "<Ben>"], setup={"hands": hands})


def test_it_is_played_saved_and_loaded(tmp_path):
    match = dealt([1, 5, 9], [2, 4, 8])
    with pytest.raises(spieltisch.IllegalAction, match="do not hold") as refusal:
        match.play(Play(2))
    assert refusal.value.rule == "T1"
    for card in 1, 2, 4, 5, 9, 8:
        match.play({"type": "play", "card": card})
    assert (match.is_over, match.scores) == (True, [26, 3])
    assert "&lt;Ben&gt;: 3" in match._repr_svg_()
    match.save(tmp_path / "tricks.json")
    assert spieltisch.load(tmp_path / "tricks.json").steps == match.steps


def test_a_view_and_its_samples_know_only_the_own_hand():
    one, other = dealt([1, 5, 9], [2, 4, 8]), dealt([1, 5, 9], [3, 6, 7])
    assert one.view(0) == other.view(0) and one.view(1) != other.view(1)
    assert (one.view(0).events, one.view(None).events) == ((Dealt(0, (1, 5, 9)),), ())
    view = pickle.loads(pickle.dumps(one.view(0)))
    assert view.sample(1).view(0) == view
    assert view.sample(1).view(1).hand != view.sample(2).view(1).hand


def test_an_event_that_does_not_say_who_sees_it_is_refused(tricks, monkeypatch):
    class Peeked(Event, frozen=True):
        pass

    match = dealt([1, 5, 9], [2, 4, 8])
    monkeypatch.setattr(tricks.rules, "apply", lambda state, *_: (state, [Peeked()]))
    with pytest.raises(TypeError, match="Peeked"):
        match.play(Play(1))
    monkeypatch.delattr(Dealt, "seen_by")
    with pytest.raises(TypeError, match="Dealt"):
        dealt([1, 5, 9], [2, 4, 8])


def test_it_has_the_random_bot_only_and_takes_none_from_the_others(tricks):
    view, easy = dealt([1, 5, 9], [2, 4, 8]).view(0), spieltisch.bot("easy")
    assert tricks.levels == ("random",)
    assert spieltisch.bot("random").choose(view) in view.legal_actions
    with pytest.raises(ValueError, match="Tricks has no bot 'easy'; its levels are random"):
        easy.choose(view)
    other = spieltisch.new("18chesapeake", ["Ann", "Ben"]).view(0)
    assert easy.choose(other) in other.legal_actions


def test_a_name_is_registered_once(tricks):
    with pytest.raises(ValueError, match="name of its own"):
        catalog.register(replace(tricks))


@pytest.mark.filterwarnings("ignore:(Observation|.*should be gymnasium|reset ignores)")
def test_it_is_an_environment_if_it_has_an_encoding(tricks):
    api_test(spieltisch.env("tricks", 3, options={"lowest_wins": True}), num_cycles=10)
    catalog.GAMES["tricks"] = replace(tricks, encodings={})
    with pytest.raises(ValueError, match="Tricks has no encoding"):
        spieltisch.env("tricks", 2)


def test_it_runs_in_the_arenas_worker_processes(tmp_path):
    launcher = [sys.executable, "-m", "tests.third_game.launcher"]
    call = ["arena", "tricks", "random", "random", "--games=4", "--jobs=2", "--json"]
    printed = subprocess.check_output([*launcher, *call, "--save", tmp_path], cwd=ROOT)
    assert json.loads(printed)["games"] == 4
    games = [spieltisch.load(path) for path in tmp_path.iterdir()]
    assert [(game.is_over, len(game.actions)) for game in games] == [(True, 6)] * 4
