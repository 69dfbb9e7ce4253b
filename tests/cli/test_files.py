"""`replay`, `draw` and `convert`."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

import spieltisch
from spieltisch.cli import app, main
from spieltisch.core.files import read_document, write_document
from tests.chesapeake.positions import PASS, buy_private, new, play
from tests.chesapeake.recorded import GAMES, WALKTHROUGH, json_lines
from tests.core.test_files import SAVED


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def complaint(*arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    return result.stderr


@pytest.fixture
def program(monkeypatch, capsys):
    def program(*arguments):
        monkeypatch.setattr("sys.argv", ["spieltisch", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code or 0, *capsys.readouterr()

    return program


@pytest.fixture
def salamanca(tmp_path):
    write_document(path := tmp_path / "eine Partie.json", SAVED)
    return path


def test_replay_prints_the_standings():
    assert run("replay", WALKTHROUGH).stdout.splitlines() == [
        "18Chesapeake: S3 to act",
        "1. S1    831",
        "2. S3    646",
        "3. S4    610",
        "4. S2    606",
    ]
    assert run("replay", WALKTHROUGH, "--at", 0).stdout.count("1. S") == 4


def test_replay_prints_the_trace_of_an_export_with_undo_and_offers():
    lines = run("replay", GAMES / "ches-4p-52.json.gz", "--trace").stdout.splitlines()
    assert list(map(json.loads, lines)) == list(json_lines(GAMES / "ches-4p-52.trace.jsonl.gz"))


def test_a_name_that_the_terminal_cannot_show_is_spelled_out(salamanca):
    command = [sys.executable, "-m", "spieltisch", "replay", salamanca]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"Zo\\xeb" in subprocess.check_output(command, env=environment)


def test_draw_writes_svg_in_which_a_name_stays_text(salamanca, tmp_path):
    for game in (salamanca, WALKTHROUGH):
        assert run("draw", game, tmp_path / "board.svg", "--at", 20).exit_code == 0
        tags = {
            element.tag.partition("}")[2]
            for element in ElementTree.parse(tmp_path / "board.svg").iter()
        }
        assert "svg" in tags and "script" not in tags


def test_convert_goes_there_and_back(tmp_path):
    saved, site = tmp_path / "saved.json.gz", tmp_path / "site.json"
    assert run("convert", WALKTHROUGH, saved).exit_code == 0
    assert run("convert", saved, site, "--to", "18xx").exit_code == 0
    assert (read_document(saved)["imported"], read_document(site)["title"]) == (83, "18Chesapeake")
    assert spieltisch.load(site).steps == spieltisch.load(WALKTHROUGH).steps


def test_convert_says_what_the_site_cannot_play_and_writes_nothing(salamanca, tmp_path):
    out, game = tmp_path / "out.json", tmp_path / "game.json"
    play(new(), buy_private("D&R", 20), PASS, PASS, PASS).save(game)
    assert "does not have Salamanca" in complaint("convert", salamanca, out, "--to", "18xx")
    message = complaint("convert", game, out, "--to", "18xx")
    assert message.startswith(f"{game}: Action 4") and "discount_first_private_only" in message
    assert not out.exists()


@pytest.mark.parametrize("command", ["replay", "draw", "convert"])
def test_an_error_names_the_file_the_action_and_the_rule(command, tmp_path):
    document, path = read_document(WALKTHROUGH), tmp_path / "game.json"
    rest = [] if command == "replay" else [tmp_path / "out"]
    assert complaint(command, path, *rest).startswith(f"{path}: The file cannot be read")
    document["actions"][37]["price"] = 1
    write_document(path, document)
    assert complaint(command, path, *rest) == (
        f"{path}: Action 38 is illegal: That 2-train costs $80. (rule C71)\n"
    )


@pytest.mark.parametrize("command", ["draw", "convert"])
def test_an_output_that_cannot_be_written_is_named(command, tmp_path):
    for out in (tmp_path / "no folder" / "out", tmp_path, tmp_path.anchor):
        assert complaint(command, WALKTHROUGH, out).startswith(f"{out}: ")


@pytest.mark.parametrize(
    "arguments",
    [
        ["replay"],
        ["no-such-command"],
        ["replay", WALKTHROUGH, "--at", "x"],
        ["convert", WALKTHROUGH, "o", "--to", "pdf"],
    ],
)
def test_a_wrong_call_exits_with_2_and_two_lines(arguments, program):
    status, out, err = program(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 2)
    assert err.endswith("--help' for help.\n")


def test_the_program_passes_on_the_status_of_its_command(program, tmp_path):
    assert program("replay", WALKTHROUGH)[0] == program("--help")[0] == 0
    assert program("replay", tmp_path / "missing.json")[0] == 1
    status, _out, err = program()
    assert status == 2 and "Commands:" in err
