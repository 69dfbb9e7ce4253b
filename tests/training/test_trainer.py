import os

import numpy as np
import pytest
from distributed import LocalCluster

from spieltisch.batches import BatchError, start_workers
from spieltisch.training.folder import Folder, TrainingError, read_games
from spieltisch.training.trainer import Sizes, Trainer
from tests.training.toy import Toy


def train(path, toy, generations, jobs=1, scheduler=None, shown=None):
    folder, shown = Folder(path, "toy", 1, None), [] if shown is None else shown
    with start_workers(jobs, scheduler) as workers:
        trainer = Trainer(toy, folder, Sizes(5, 7, 3), workers, lambda *step: shown.append(step))
        while len(folder.run.generations) < generations:
            trainer.next_generation()
    return folder


def games(folder):
    return [game for path in folder.games_files() for game in read_games(path)]


def test_a_generation_is_fitted_to_the_latest_games(tmp_path):
    shown = []
    folder = train(tmp_path, Toy(), 2, shown=shown)
    assert [game["pool"] for game in games(folder)] == [0] * 5 + [1] * 5
    assert folder.pool()[-1]["mean"] == np.mean([game["drawn"] for game in games(folder)[-7:]])
    assert {("playing", 5, 5), ("trying", 3, 3)} <= set(shown)


def test_a_generation_that_loses_plays_no_games_but_is_built_on(tmp_path):
    folder = train(tmp_path, Toy(lead=-0.1), 3)
    assert [each.kept for each in folder.run.generations] == [True, False, False]
    assert [weights["fits"] for weights in folder.pool()] == [1]
    assert folder.weights(3)["fits"] == 3


def test_an_interrupted_run_plays_no_game_twice_and_ends_the_same(tmp_path):
    first, second = Toy(breaks_at=7), Toy()
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken", first, 2)
    resumed = train(tmp_path / "broken", second, 2)
    whole = train(tmp_path / "whole", Toy(), 2)
    assert len(second.played) == 3
    assert (games(resumed), resumed.run) == (games(whole), whole.run)


def test_processes_and_dask_give_the_same_run(tmp_path):
    here = games(train(tmp_path / "here", Toy(), 2))
    assert games(train(tmp_path / "cores", Toy(), 2, jobs=2)) == here
    with LocalCluster(
        n_workers=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=str(tmp_path / "scratch"),
    ) as cluster:
        assert (
            games(train(tmp_path / "dask", Toy(), 2, scheduler=cluster.scheduler_address)) == here
        )


def test_a_process_that_dies_ends_the_run_with_a_reason():
    with start_workers(2) as workers, pytest.raises(BatchError, match="A process died"):
        list(workers.each(os._exit, [1]))


def test_another_games_run_is_left_alone(tmp_path):
    train(tmp_path, Toy(), 1)
    with pytest.raises(TrainingError, match="run of toy, not salamanca"):
        Folder(tmp_path, "salamanca", 1, None)
