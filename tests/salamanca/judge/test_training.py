"""All of training but the fitting itself, which is in test_fitting.py."""

from functools import cache

import numpy as np
import pytest

from spieltisch.catalog import replay_of
from spieltisch.salamanca.judge import JUDGE, targets
from spieltisch.salamanca.judge.network import shipped
from spieltisch.salamanca.judge.targets import Games

TRAINING = JUDGE.training()


@cache
def played():
    (game,) = TRAINING.play([3], [shipped().weights])
    return game


def test_a_games_examples_add_up_to_its_scores():
    match, examples = replay_of(played()).run(), TRAINING.examples(played())
    assert match.is_over
    assert examples["paid"].sum((0, 1)).tolist() == match.scores
    assert 0 < examples["slipped"].sum() <= len(played()["slips"])


def test_with_a_full_trace_the_targets_are_what_was_earned(monkeypatch):
    monkeypatch.setattr(targets, "TRACE", 1.0)
    examples = TRAINING.examples(played() | {"slips": []})
    games = Games([examples, examples], np.random.default_rng(0))
    games.aim(shipped().weights)
    to_come = examples["paid"][::-1].cumsum(0)[::-1]
    assert games.targets == pytest.approx(np.concatenate([to_come, to_come]), abs=1e-2)


def test_a_trial_tells_the_better_net():
    good = shipped().weights
    contrary = {name: -3 * array if "out" in name else array for name, array in good.items()}
    assert TRAINING.trial([3], good, contrary)[0] > 0
