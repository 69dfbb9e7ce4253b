"""It needs PyTorch, which `make test-training` installs."""

import numpy as np
import pytest

import spieltisch
from spieltisch.chesapeake.judge import network
from spieltisch.chesapeake.judge.examples import examples
from spieltisch.chesapeake.judge.features import Features, Table, features
from spieltisch.core.training import read_arrays
from tests.chesapeake.recorded import KEPT

torch = pytest.importorskip("torch", reason="make test-training runs it")
fitting = pytest.importorskip("spieltisch.chesapeake.judge.fitting")


@pytest.fixture(scope="module")
def games():
    return [examples(spieltisch.load(path).steps) for path in KEPT[:3]]


def first_net(weights):
    return {name: torch.tensor(values[0]).float() for name, values in weights.items()}


def test_fitting_learns_the_forecasts(games):
    def loss(weights):
        return fitting.losses(first_net(weights), games, np.random.default_rng(0))["rounds"]

    before = network.untrained(0, members=1)
    assert loss(fitting.fit(before, games, steps=200, seed=0)) < loss(before) / 2


def test_pytorch_and_numpy_agree(games):
    weights, x = (
        read_arrays(network.WEIGHTS_FILE),
        features(Table(*map(games[0].get, Table._fields))),
    )
    who = network.seating(["keen", "steady"])
    played = network.forward(network.Nets(weights).members[0], x, who)
    tensors = Features(*map(torch.from_numpy, x)), torch.from_numpy(who)
    fitted = network.forward(first_net(weights), *tensors, torch)
    assert played.standings == pytest.approx(fitted.standings.numpy(), abs=1e-4)


def test_a_return_blends_later_estimates_with_the_result_within_each_game():
    estimates, results = torch.tensor([9.0, 4, 2, 9, 6]), torch.tensor([0.0, 0, 0, 10, 10])
    assert fitting._returns(estimates, results, [3, 2], 0.5).tolist() == [2.5, 1, 0, 8, 10]
