import pytest

import spieltisch
from spieltisch.chesapeake.actions import LayTile, Run
from spieltisch.chesapeake.board import face
from spieltisch.chesapeake.components import TILES
from spieltisch.chesapeake.interop.mismatches import Mismatch
from spieltisch.chesapeake.rules.reasons import Reason
from spieltisch.chesapeake.wording.names import hex_name, route_name, tile_name
from spieltisch.core.language import LANGUAGES, using_language
from spieltisch.core.refusals import sentence
from spieltisch.core.values import phrase
from tests.chesapeake.moments import whole
from tests.chesapeake.recorded import KEPT, WALKTHROUGH

FACTS = {
    **dict.fromkeys(["cash", "least", "most", "price", "limit", "percent"], 1100),
    **dict.fromkeys(["name", "corporation", "private", "train", "hex"], "X"),
    "pars": [70, 80],
    "hexes": ["H2"],
    "tiles": ["8", "9"],
    "step": "run",
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_refusal_has_a_sentence_of_its_own(language):
    with using_language(language):
        sentences = [sentence(reason, FACTS) for reason in (*Reason, *Mismatch)]
    assert len(set(sentences)) == len(sentences)
    assert all(text.endswith(".") for text in sentences)


def test_whole_games_can_be_told_in_both_languages():
    for path in KEPT:
        match = spieltisch.load(path)
        for value in {*match.actions, *match.view(None).events}:
            with using_language("de"):
                german = phrase(value, match.players)
            english = phrase(value, match.players)
            assert german != english
            assert "None" not in english + german


@pytest.mark.parametrize(
    ("language", "action", "line"),
    [
        ("en", 14, "S1 starts the B&O at $95 and pays $190"),
        ("en", 66, "B&O lays tile X1 (NE–S) on Washington (F8)"),
        ("en", 68, "B&O runs Baltimore – Washington (2-train) for $60"),
        ("en", 69, "B&O pays out $60, $6 a share"),
        ("en", 71, "B&O buys the B&OR from S1 for $200"),
        ("de", 37, "B&O legt Plättchen 9 (NO–SW) auf G7 in Richtung Washington"),
        ("de", 70, "B&O kauft einen 3er-Zug für 180\xa0$"),
    ],
)
def test_the_log_speaks_as_players_do(language, action, line):
    match = spieltisch.load(WALKTHROUGH, until=action)
    with using_language(language):
        assert phrase(match.steps[-1].events[0], match.players) == line


@pytest.mark.parametrize("tile", TILES)
def test_two_turns_of_a_tile_share_a_name_only_if_they_look_the_same(tile):
    turns = [face("F8", tile, rotation) for rotation in range(6)]
    looks = [(turn.paths, frozenset(turn.stop_edges)) for turn in turns]
    names = [tile_name(tile, rotation) for rotation in range(6)]
    assert len(set(names)) == len(set(looks)) == len(set(zip(names, looks, strict=True)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_hint_and_the_log_name_tiles_and_routes_alike(language):
    game, compared = whole("ches-4p-52"), 0
    with using_language(language):
        for step in game.steps:
            action, names = step.action, []
            if isinstance(action, LayTile):
                names = [tile_name(action.tile, action.rotation), hex_name(action.hex)]
            elif isinstance(action, Run):
                names = list(map(route_name, action.routes))
            for name in names:
                assert name in phrase(action, game.players)
                assert name in phrase(step.events[0], game.players)
                compared += 1
    assert compared > 200
