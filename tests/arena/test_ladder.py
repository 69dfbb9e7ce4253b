import pytest

from spieltisch.arena.referee import Clock, Outcome
from tools.ladder import results, rows
from tools.ladder.__main__ import main


def test_it_plays_only_the_games_that_are_missing(tmp_path, capsys, in_process):
    flags = ["salamanca/easy-4", "--jobs", "1", "--results", str(tmp_path), "--games"]
    assert main([*flags, "2"]) == 0
    (path,) = tmp_path.iterdir()
    before = path.read_bytes()
    path.write_bytes(before + b'{"number": 2, "sco')  # as if it had been stopped here
    assert main([*flags, "3"]) == 0
    assert path.read_bytes().startswith(before)  # whose times a second playing would not repeat
    assert len(path.read_bytes().splitlines()) == 3
    assert "salamanca/easy-4, 3 of 200 games" in capsys.readouterr().out


def test_results_go_stale_with_a_change_to_a_bot_but_not_to_a_comment(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    row = rows.trick("salamanca", "idle", "idle_trick:Idle", 2)
    prints = []
    for source in ("Idle = 1", "Idle = 1  # one", "Idle = 2"):
        (tmp_path / "idle_trick.py").write_text(source)
        results._digest.cache_clear()
        prints.append(results.fingerprint(row))
    assert prints[0] == prints[1] != prints[2]


@pytest.mark.parametrize("file", ["weights.npz", "bots.py", "selling.py"])
def test_the_weights_the_bots_and_the_rules_are_in_the_fingerprint(file, monkeypatch):
    row = rows.step("salamanca", "hard", "normal", 4, 2)
    before, digest = results.fingerprint(row), results._digest
    monkeypatch.setattr(results, "_digest", lambda path: "" if path.name == file else digest(path))
    assert results.fingerprint(row) != before


def test_a_figure_can_be_missed():
    won = [Outcome(0, [2, 1], [Clock(1, 0.1, 0.1), Clock()], "finished")]
    lost = [Outcome(0, [1, 2], [Clock(1, 0.01, 0.01), Clock()], "finished")]
    step = rows.step("salamanca", "normal", "easy", 2, 1, wins=0.5, seconds=(0.02, 0.3))
    trick = rows.trick("salamanca", "idle", "random", 1, seats=2)
    assert [figure.met for figure in step.judge(won) + trick.judge(won)] == [True, False, False]
    assert [figure.met for figure in step.judge(lost) + trick.judge(lost)] == [False, True, True]


@pytest.mark.parametrize(("game", "seats"), [("salamanca", 5), ("18chesapeake", 6)])
def test_the_soak_has_every_number_of_seats_and_both_values_of_every_option(game, seats):
    fixtures = rows.soak(game).fixtures
    assert {len(fixture.bots) for fixture in fixtures} == set(range(2, seats + 1))
    settings = {setting for fixture in fixtures for setting in fixture.options.items()}
    assert len(settings) == 2 * len(fixtures[0].options) > 0
