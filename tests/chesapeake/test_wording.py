import pytest

import spieltisch
from spieltisch.chesapeake.interop.mismatches import Mismatch
from spieltisch.chesapeake.rules.reasons import Reason
from spieltisch.core.language import LANGUAGES, using_language
from spieltisch.core.refusals import sentence
from spieltisch.core.values import phrase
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
        ("en", 66, "B&O builds in Washington (F8)"),
        ("en", 68, "B&O runs from Baltimore to Washington for $60"),
        ("en", 69, "B&O pays out $60, $6 a share"),
        ("en", 71, "B&O buys the B&OR from S1 for $200"),
        ("de", 37, "B&O baut in Richtung Washington (G7)"),
        ("de", 70, "B&O kauft einen 3er-Zug für 180\xa0$"),
    ],
)
def test_the_log_speaks_as_players_do(language, action, line):
    match = spieltisch.load(WALKTHROUGH, until=action)
    with using_language(language):
        assert phrase(match.steps[-1].events[0], match.players) == line
