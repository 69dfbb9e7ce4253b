"""It needs PyTorch, which `make test-training` installs."""

from importlib.util import find_spec

import numpy as np
import pytest
from typer.testing import CliRunner

from spieltisch.cli import app
from spieltisch.core.training import read_arrays
from spieltisch.salamanca.judge import JUDGE
from spieltisch.salamanca.judge.network import earnings
from spieltisch.salamanca.judge.targets import Games
from spieltisch.training.folder import read_games

pytestmark = pytest.mark.skipif(not find_spec("torch"), reason="make test-training runs it")


def test_a_run_from_nothing_resumes_and_learns(tmp_path):
    call = ["train", "salamanca", str(tmp_path), "--afresh", "--games=4", "--trials=1", "--jobs=1"]
    for count in (1, 3):
        result = CliRunner().invoke(app, [*call, f"--generations={count}"], catch_exceptions=False)
    assert [line[:13] for line in result.stdout.splitlines()] == ["Generation 2:", "Generation 3:"]

    played = read_games(min((tmp_path / "games").iterdir()))
    games = Games(list(map(JUDGE.training().examples, played)), np.random.default_rng(0))
    final = np.repeat(
        [
            game.sum((0, 1))
            for game in np.split(games.paid, np.flatnonzero(games.to_go == 0)[:-1] + 1)
        ],
        np.diff(np.flatnonzero(games.to_go == 0), prepend=-1),
        axis=0,
    )
    which, x = games.batches[0]

    def error(number):
        to_come = earnings(read_arrays(tmp_path / "weights" / f"000{number}.npz"), x).sum(0).T
        return np.abs(games.money[which] + to_come - final[which]).mean()

    assert error(3) < error(1)
