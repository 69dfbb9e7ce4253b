from pathlib import Path

import pytest

import spieltisch
from spieltisch.core.language import using_language
from spieltisch.core.values import Event, PublicEvent, phrase
from spieltisch.salamanca import events
from spieltisch.salamanca.actions import ACTION_TYPES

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
