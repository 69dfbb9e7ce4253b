"""Self-play and its examples. Fitting needs PyTorch, and is in test_fitting.py."""

from random import Random

import numpy as np
import pytest

import spieltisch
from spieltisch.chesapeake.judge import JUDGE, network, selfplay
from spieltisch.chesapeake.judge.examples import examples
from spieltisch.chesapeake.judge.features import NAMES
from tests.chesapeake.moments import whole
from tests.chesapeake.recorded import KEPT, name_of


def test_untrained_players_make_only_legal_moves(monkeypatch, tmp_path):
    monkeypatch.setattr(selfplay, "MOST_ACTIONS", 130)
    chance, nets = Random(1), network.Nets(network.untrained(1, members=1))
    match = selfplay.random_table(chance)
    kinds = [selfplay.Learner, selfplay.Holder, selfplay.Beginner] * 2
    selfplay.play_out(match, [kind(nets, chance, 0.01, {}) for kind in kinds])
    match.save(tmp_path / "game.json")
    assert spieltisch.load(tmp_path / "game.json").snapshot() == match.snapshot()
    found = JUDGE.training().examples(match.record() | {"temperaments": ["steady", "keen"]})
    assert len(found["facts"]) > 10
    assert found["seating"].tolist() == [[0, 1, 0], [1, 0, 0], *[[0, 0, 0]] * 4]


def test_the_targets_are_what_happened():
    game = whole(name_of(KEPT[0]))
    found, events = examples(game.steps), [event.as_dict() for event in game.view(None).events]
    paid = [e for e in events if e["type"] == "dividend_paid"]
    dividends = [sum(e["revenue"] / 10 for e in paid if e["corporation"] == n) for n in NAMES]
    assert found["forecasts"][0, :, network.DIVIDENDS] == pytest.approx(dividends)
    assert sum(dividends) > 0 and not found["forecasts"][0, :, network.DIVIDENDS_SOON].any()
    assert found["rounds"][0, 0] == sum(e["type"] == "operating_round_started" for e in events)
    shares = np.array(game.scores) / np.mean(game.scores) - 1
    assert found["standings"][: len(shares)] == pytest.approx(shares, abs=1e-6)


def test_the_weights_fit_the_nets_and_are_small():
    shapes = {name: values.shape for name, values in network.untrained(0).items()}
    with np.load(network.WEIGHTS_FILE) as file:
        assert {name: values.shape[1:] for name, values in file.items()} == {
            name: shape[1:] for name, shape in shapes.items()
        }
    assert network.WEIGHTS_FILE.stat().st_size < 2_000_000
