from pathlib import Path

import pytest

import spieltisch
from spieltisch.core.language import using_language
from spieltisch.core.values import Event, PublicEvent, phrase
from spieltisch.core.view import phrase_in
from spieltisch.salamanca import events
from spieltisch.salamanca.actions import ACTION_TYPES, Conde, Plague, Sell, Swap, Take
from tests.salamanca.positions import ANN, BEN, board, turn_of

GAMES = Path(__file__).parent / "games"


def test_all_that_happens_has_a_phrase_in_each_language():
    matches = [spieltisch.load(path) for path in GAMES.glob("*.json")]
    values = {value for match in matches for value in (*match.actions, *match.view(0).events)}
    kinds = {
        kind
        for name, kind in vars(events).items()
        if isinstance(kind, type) and issubclass(kind, Event) and name[0] != "_"
    }
    assert {type(value) for value in values} == {*ACTION_TYPES, *kinds} - {Event, PublicEvent}
    for value in values:
        english = str(value)
        with using_language("de"):
            assert str(value) != english
            assert "None" not in english + str(value)


@pytest.mark.parametrize(
    ("event", "english", "german"),
    [
        (
            events.TileLaid(0, "field2", "c3", False),
            "Ann lays a fertile field (2) on c3",
            "Ann legt einen fruchtbaren Acker (2) auf c3",
        ),
        (
            events.Paid(1, 1, events.PaidFor.CONDE_INCOME, ("a1",)),
            "Ben earns 1 doubloon from the conde on a1",
            "Ben verdient 1 Dublone mit dem Conde auf a1",
        ),
        (
            events.GameEnded((41, 41), False),
            "All tiles are laid: Ann and Ben share the win with 41 doubloons",
            "Alle Plättchen liegen: Ann und Ben teilen sich den Sieg mit 41 Dublonen",
        ),
    ],
)
def test_an_event_reads_as_a_player_would_say_it(event, english, german):
    assert phrase(event, ["Ann", "Ben"]) == english
    with using_language("de"):
        assert phrase(event, ["Ann", "Ben"]) == german


@pytest.mark.parametrize(
    ("action", "english", "german"),
    [
        (Take("B"), "take the lake", "den See nehmen"),
        (
            Take("A"),
            "take 2 castles and the fertile field (3)",
            "2 Burgen und den fruchtbaren Acker (3) nehmen",
        ),
        (Sell("a1"), "sell the farm on a1", "den Bauernhof auf a1 verkaufen"),
        (Plague("b1"), "put the rat on b1", "die Ratte auf b1 setzen"),
        (
            Conde("c1"),
            "put the conde on Ben's castle on c1",
            "den Conde auf c1 setzen (Burg von Ben)",
        ),
        (Swap(BEN), "swap a card with Ben", "mit Ben eine Karte tauschen"),
    ],
)
def test_a_move_is_named_in_full_words(action, english, german):
    stack = ("castle", "field3", "castle")
    view = turn_of(ANN, board("FA f1 CA"), {"a1": ANN, "c1": BEN}, card=2, stack=stack).view(None)
    assert phrase_in(action, view) == english
    with using_language("de"):
        assert phrase_in(action, view) == german
