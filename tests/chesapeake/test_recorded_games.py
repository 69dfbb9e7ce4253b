"""The engine against what the engine of 18xx.games made of the same games."""

import re
from functools import partial
from operator import itemgetter
from pathlib import Path

import pytest

import spieltisch
from spieltisch.catalog import replay_of
from spieltisch.chesapeake.actions import LayTile, PlaceStation
from spieltisch.chesapeake.board import face
from spieltisch.chesapeake.interop import export, history
from spieltisch.core.files import read_document
from spieltisch.core.replay import Entry, Replay
from tests.chesapeake.recorded import (
    GAMES,
    each_game,
    json_lines,
    lines_for,
    name_of,
    opened,
    path_of,
)
from tests.shared import shared
from tests.web.screens.forced_purchases import check_every_forced_purchase

ENDING_MOVES = {"bankrupt": "bankrupt", "end_game": "manually_ended"}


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


def check_refused(replay, line):
    """Hand the move to the reader that is playing the game, which must stay as it was."""
    (action,) = history.recorded([line["action"]])
    entry = Entry(action.id, partial(replay.entries[0].play.func, action.moves))
    with pytest.raises(spieltisch.RecordError) as refusal:
        Replay(replay.match, [entry], action.id).run()
    assert not line["rules"] or refusal.value.rule in line["rules"], line["why"]


def end_reason(document, moves, trace):
    """Many files do not state it."""
    if "game_end_reason" in document:
        return document["game_end_reason"]
    if reason := ENDING_MOVES.get(moves[-1]["type"]):
        return reason
    return "bank" if any(line["bank"] <= 0 for line in trace) else "stock_market"


@each_game
def test_a_game_matches_its_trace_choices_and_refusals_and_survives_an_export(game):
    path = path_of(game)
    document = read_document(path)
    trace = list(json_lines(path.with_name(f"{name_of(path)}.trace.jsonl.gz")))
    choices = {line["after"]: line for line in lines_for(path, "choices.jsonl.gz")}
    refusals = sorted(lines_for(path, "refusals.jsonl"), key=itemgetter("after"))
    replay = replay_of(document)
    match, lines = replay.match, iter(trace)
    for entry in replay.entries:
        while refusals and refusals[0]["after"] < entry.id:
            check_refused(replay, refusals.pop(0))
        entry.play()
        if entry.traced:
            assert {"after": entry.id, **match.snapshot()} == next(lines)
        if entry.id in choices:
            check_choices(match, choices.pop(entry.id))
    for line in refusals:
        check_refused(replay, line)
    assert not choices and next(lines, None) is None
    assert match.is_over
    check_every_forced_purchase(match)  # here, so that no game is played through again

    written, moves = export(match), moves_of(document)
    assert moves_of(written) == moves
    assert [step.state for step in opened(written).steps] == [step.state for step in match.steps]
    assert list(written["result"].values()) == [
        document["result"][str(player["id"])] for player in document["players"]
    ]
    assert written["game_end_reason"] == end_reason(document, moves, trace)


@pytest.mark.parametrize(("name", "count"), [("refusals.jsonl", 340), ("choices.jsonl.gz", 1500)])
def test_no_recorded_line_is_left_out(name, count):
    folder = shared("chesapeake/games/generated")
    games = [Path(GAMES, path.name) for path in folder.glob("*.json.gz")]
    games = [path if path.exists() else folder / path.name for path in games]
    assert sum(len(lines_for(path, name)) for path in games) == count
