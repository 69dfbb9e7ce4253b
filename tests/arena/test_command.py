import json
import re
import select
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

import spieltisch
from spieltisch import batches
from spieltisch.cli import app

BOTS = "tests.arena.bots:"
DOCS = Path(__file__).parents[2] / "docs" / "bots.md"
PATIENCE = 120
SEEDS_THE_MODULE = """
import random, time

class Dice:
    def __init__(self, seed):
        random.seed(seed)

    def choose(self, view):
        time.sleep(0.001)  # which lets a game in another thread go on
        return random.choice(view.legal_actions)
"""


@pytest.fixture(autouse=True)
def contained(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def arena(line, *more):
    return CliRunner().invoke(app, ["arena", *line.split(), *map(str, more)])


def installed(folder, line):
    """The command as it is installed, which unlike `python -m` has no folder on its path."""
    command = [Path(sys.executable).with_name("spieltisch"), *line.split()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=folder, text=True, **pipes)


def untimed(output):
    report = json.loads(output)
    for bot in report["bots"]:
        del bot["mean_seconds"], bot["slowest_seconds"]
    return report


def test_the_report(in_process):
    result = arena("Salamanca easy random --games 4 --seed 1 --jobs 1")
    assert result.exit_code == 0
    title, _headings, easy, random, endings = result.stdout.splitlines()
    assert title == "Salamanca, 4 games, seed 1"
    assert re.fullmatch(r"easy +100.0% +51.0%–100.0% +\d+\.\d +[\d.]+ ms +\d+ ms", easy)
    assert random.split()[:3] == ["random", "0.0%", "0.0%–49.0%"]
    assert endings == "Endings: finished 4"


def test_18chesapeake_reports_how_its_games_ended(in_process):
    result = arena("18chesapeake random random random --games 1 --seed 1 --json")
    assert set(json.loads(result.stdout)["endings"]) in ({"bank"}, {"bankruptcy"})


def test_several_processes_give_the_same_results_as_one(request, capfd):
    line = f"salamanca {BOTS}Seeded {BOTS}First random --games 4 --seed 5 --json --jobs"
    several = untimed(arena(line, 2).stdout)
    assert capfd.readouterr().out == ""  # though one bot prints
    request.getfixturevalue("in_process")
    assert untimed(arena(line, 1).stdout) == several


def test_a_run_with_no_seed_reports_one_that_repeats_it(in_process):
    line = "salamanca random random --games 4 --jobs 1 --json"
    first = untimed(arena(line).stdout)
    assert untimed(arena(line, "--seed", first["seed"]).stdout) == first


def test_bots_from_the_current_folder_play_the_same_league_on_a_cluster(tmp_path):
    from distributed import LocalCluster

    (tmp_path / "greedy.py").write_text(
        re.search(r"```python\n(.*?)```", DOCS.read_text(), re.S)[1]
    )
    (tmp_path / "dice.py").write_text(SEEDS_THE_MODULE)
    line = "league salamanca greedy.py:Greedy(0.5) dice:Dice random --seats 2 --games 3 --seed 1"
    line += " --json"
    with (
        installed(tmp_path, f"{line} --jobs 1") as here,
        LocalCluster(
            n_workers=0,
            threads_per_worker=2,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            local_directory=str(tmp_path / "dask"),
        ) as cluster,
    ):
        there = installed(tmp_path, f"{line} --scheduler {cluster.scheduler_address}")
        try:
            assert select.select([there.stderr], [], [], PATIENCE)[0], "it waits in silence"
            assert "has no worker" in there.stderr.readline()
            cluster.scale(1)
            reports = [untimed(run.communicate(timeout=PATIENCE)[0]) for run in (here, there)]
        finally:
            there.kill()
    assert reports[0] == reports[1]
    assert reports[0]["endings"] == {"finished": 3}


def test_a_bot_that_ends_its_process_gets_one_line():
    result = arena(f"salamanca {BOTS}Dies random --games 1")
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert "A process died" in result.stderr


def test_saved_games_open_and_a_second_run_overwrites_none(tmp_path, in_process):
    line = "salamanca random random --games 2 --jobs 1 --option two_player_cards=2 --save"
    for switch in ("start_tiles=on", "Start-Tiles=False"):
        assert arena(line, tmp_path / "new" / "games", "--option", switch).exit_code == 0
    matches = [spieltisch.load(path) for path in sorted(tmp_path.glob("new/games/*"))]
    assert [match.options.start_tiles for match in matches] == [True, True, False, False]
    assert all(match.is_over and match.options.two_player_cards == 2 for match in matches)


def test_a_forfeit_is_saved_with_its_reason_unasked(in_process):
    line = f"salamanca random {BOTS}Raises --games 7 --seed 1 --jobs 1"
    report = json.loads(arena(line, "--json").stdout)
    assert [bot["wins"] for bot in report["bots"]] == [7, 0]
    incident = report["incidents"][0]
    assert (incident["game"], incident["bot"]) == (1, 1)
    assert json.loads(Path(incident["file"]).read_text())["forfeit"]["reason"] == incident["reason"]
    assert spieltisch.load(incident["file"]).to_act == 1
    text = arena(line).stdout
    assert f"Forfeit: {BOTS}Raises raised ZeroDivisionError" in text
    assert "2 more such games" in text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("chess easy easy", "There is no game 'chess'"),
        ("salamanca easy", "for 2 to 5 players, not 1"),
        ("salamanca easy master", "There is no bot 'master'"),
        ("salamanca easy nowhere:Bot", "No module named 'nowhere'"),
        (f"salamanca easy {BOTS}Missing", "has no class Missing"),
        (f"salamanca easy {BOTS}Random", "has no method choose"),
        (f"salamanca easy {BOTS}Needy", "missing a required argument: 'model'; Needy takes"),
        ("salamanca easy easy --option jokers=on", "has no option 'jokers'"),
        ("salamanca easy easy --option five_first=never", "five_first"),
    ],
)
def test_bad_input_gets_one_line(line, message):
    result = arena(line)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize("flags", ["--games 0", "--jobs 0", "--option start_tiles", "--seed x"])
def test_a_wrong_call_has_status_2(flags):
    assert arena(f"salamanca easy easy {flags}").exit_code == 2


def test_a_file_in_place_of_the_folder_is_named(tmp_path):
    (tmp_path / "games").touch()
    result = arena("salamanca easy easy --save", tmp_path / "games")
    assert (result.exit_code, result.stderr) == (1, f"{tmp_path / 'games'}: File exists\n")


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(batches, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = arena("salamanca easy easy --scheduler", address)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"No Dask scheduler answers at {address}")


def test_a_missing_dask_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = arena("salamanca easy easy --scheduler unused")
    assert result.exit_code == 1
    assert "spieltisch[dask]" in result.stderr
