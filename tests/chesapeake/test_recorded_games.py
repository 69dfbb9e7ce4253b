"""The engine against what the engine of 18xx.games made of the same games."""

import re
from pathlib import Path

import pytest

import spieltisch
from spieltisch.catalog import replay_of
from spieltisch.chesapeake.actions import LayTile, PlaceStation
from spieltisch.chesapeake.board import face
from spieltisch.chesapeake.interop import export, history
from spieltisch.core.files import read_document
from tests.chesapeake.recorded import (
    GAMES,
    each_game,
    json_lines,
    lines_for,
    name_of,
    opened,
    path_of,
    standing_until,
    with_actions,
)
from tests.shared import shared


def look(hex_id, tile, rotation):
    """What is the same for the rotations of a symmetric tile."""
    shown = face(hex_id, tile, rotation)
    return hex_id, tile, shown.paths, frozenset(shown.stop_edges)


def check_choices(match, choices):
    legal = match.legal_actions()
    lays = [look(a.hex, a.tile, a.rotation) for a in legal if type(a) is LayTile and not a.private]
    assert len(lays) == len(set(lays))
    assert set(lays) == {look(*lay) for lay in choices["lays"]}
    assert {a.hex for a in legal if type(a) is PlaceStation} == set(choices["stations"])


def essence(move):
    """A move less its id, its optional fields and its choice among equal pieces."""
    optional = ("slot", "tokener", "variant", "percent", "extra_revenue", "subsidy")
    noise = ("id", "created_at", "user", "skip", "original_id", "auto_actions")
    kept = {key: value for key, value in move.items() if key not in optional + noise}
    for key in {"tile", "train", "exchange"} & kept.keys():
        kept[key] = kept[key].partition("-")[0]
    if "city" in kept:
        kept["city"] = re.sub("-[0-9]+-", "-", kept["city"])
    if "shares" in kept:
        kept["shares"] = {share.partition("_")[0] for share in kept["shares"]}
    if "routes" in kept:
        kept["routes"] = sorted(
            (route["train"][0], sorted(min(leg, leg[::-1]) for leg in route["connections"]))
            for route in kept["routes"]
        )
    return kept


def moves_of(document):
    seats = {player["id"]: seat for seat, player in enumerate(document["players"])}
    return [
        {**essence(move), "entity": seats.get(move["entity"], move["entity"])}
        for action in history.standing(history.recorded(document["actions"]))
        for move in action.moves
    ]


@each_game
def test_a_game_matches_its_trace_and_choices_and_survives_an_export(game):
    path = path_of(game)
    document = read_document(path)
    trace = json_lines(path.with_name(f"{name_of(path)}.trace.jsonl.gz"))
    choices = {line["after"]: line for line in lines_for(path, "choices.jsonl.gz")}
    replay = replay_of(document)
    match = replay.match
    for entry, line in zip((entry for entry in replay.steps() if entry.traced), trace, strict=True):
        assert {"after": entry.id, **match.snapshot()} == line
        if entry.id in choices:
            check_choices(match, choices.pop(entry.id))
    assert not choices
    assert match.is_over

    written = export(match)
    assert moves_of(written) == moves_of(document)
    assert [step.state for step in opened(written).steps] == [step.state for step in match.steps]
    assert list(written["result"].values()) == [
        document["result"][str(player["id"])] for player in document["players"]
    ]
    assert written["game_end_reason"] == document.get("game_end_reason", written["game_end_reason"])


@each_game
def test_an_illegal_move_is_refused_with_its_rule(game):
    path = path_of(game)
    document = read_document(path)
    for line in lines_for(path, "refusals.jsonl"):
        record = with_actions(standing_until(document, line["after"]), line["action"])
        with pytest.raises(spieltisch.RecordError) as refusal:
            replay_of(record).run()
        assert refusal.value.action == line["after"] + 1, line["why"]
        assert not line["rules"] or refusal.value.rule in line["rules"], line["why"]


@pytest.mark.parametrize(("name", "count"), [("refusals.jsonl", 340), ("choices.jsonl.gz", 1500)])
def test_no_recorded_line_is_left_out(name, count):
    folder = shared("chesapeake/games/generated")
    games = [Path(GAMES, path.name) for path in folder.glob("*.json.gz")]
    games = [path if path.exists() else folder / path.name for path in games]
    assert sum(len(lines_for(path, name)) for path in games) == count
