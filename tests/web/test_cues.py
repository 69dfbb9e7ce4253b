"""What a page is told in order to show moves as they happen."""

import pytest

from spieltisch.web.screens.registry import screen_for
from tests.web.tables import move_on, own_device, spectator_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def every_event_is_cued(monkeypatch):
    monkeypatch.setattr(screen_for("salamanca"), "cue", lambda event: {"event": repr(event)})


def test_a_page_gets_each_event_once_in_order_and_as_its_seat_saw_it():
    player = own_device("salamanca", 1)
    spectator = spectator_of(player)
    assert spectator.page["cues"] == []
    steps = move_on(player.loaded, 12, prefer="swap").match.steps[2:]
    seen = [
        {"by": step.seat, "event": repr(known)}
        for step in steps
        for event in step.events
        if (known := event.seen_by(None))
    ]
    assert len(seen) > 12
    assert spectator.do("look")["cues"] == seen
    assert spectator.do("look")["cues"] == []


def test_neither_the_history_nor_an_undo_is_cued():
    player = own_device("salamanca", 1)
    assert player.move()["cues"]
    assert player.do("look", {"at": 1})["cues"] == []
    assert player.do("look", {"at": None})["cues"] == []
    undone = player.do("undo")
    assert (undone["state"]["played"], undone["cues"]) == (1, [])
