"""A page is sent only what it lacks, and yet ends up as if it were drawn afresh."""

import re
from random import Random

import pytest
from django.utils import timezone

from spieltisch.web.common.errors import Missing
from spieltisch.web.pages.html import TEMPLATES
from spieltisch.web.tables import chat, seats, undo
from spieltisch.web.tables.changes import changed
from spieltisch.web.tables.loading import forget_positions, load
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.opening import REMOTE
from tests.web.tables import HOST, Browser, at, move_on, own_device, sit_down

pytestmark = pytest.mark.django_db


def take_back(loaded):
    seat = loaded.history.moves[-1].seat
    loaded = undo.undo(loaded, at(seat), loaded.table.version)
    if loaded.history.request:
        undo.answer(loaded, at(0, 1, 2), loaded.table.version, True)


def lines(log):
    return re.findall("<li.*?</li>", log)


@pytest.mark.parametrize("game", ["salamanca", "18chesapeake"])
def test_whatever_happens_a_page_that_keeps_up_equals_a_fresh_one(game, monkeypatch):
    now, chance = timezone.now(), Random(1)
    monkeypatch.setattr(timezone, "now", lambda: now)
    loaded = move_on(sit_down(game), 4)
    page, was_appended_to = Browser().use(loaded.seats[0].token), False
    changes = [
        *[move_on] * 8,
        lambda loaded: take_back(move_on(loaded)),
        lambda loaded: chat.say(loaded, at(1), "Hello"),
        lambda loaded: seats.hand_seat(loaded, HOST, 2, REMOTE, f"N{loaded.table.version}"),
        lambda loaded: move_on(loaded, 45),
    ]
    for change in [*changes, *chance.sample(changes, len(changes))]:
        change(load(loaded.table.id))
        kept = page.look()
        was_appended_to |= bool(page.page["newLines"])
        fresh = Browser().use(loaded.seats[0].token).page["regions"]
        assert kept | {"log": ""} == fresh | {"log": ""}
        assert lines(kept["log"])[-len(lines(fresh["log"])) :] == lines(fresh["log"])
    assert was_appended_to


def test_a_page_that_lacks_nothing_is_sent_nothing():
    page = own_device("18chesapeake", 3)
    assert page.do("look")["sent"] == set()


def test_a_move_loads_its_table_once_and_hands_it_on(django_assert_max_num_queries):
    page, told = own_device("salamanca"), []
    action = page.loaded.match.legal_actions()[0].as_dict()

    def listen(change, **_signal):
        told.append(change)

    changed.connect(listen)
    with django_assert_max_num_queries(10) as queries:
        page.do("move", action=action)
    read = [re.search(r'FROM "?(\w+)', q["sql"])[1] for q in queries if q["sql"][:6] == "SELECT"]
    assert sorted(read) == ["tables_key", "tables_seat", "tables_table"]
    ((_table, _seat, handed_on),), stored = told, page.loaded
    for field in "version", "revision", "to_act", "changed", "waits_for_bot", "hurry":
        assert getattr(handed_on.table, field) == getattr(stored.table, field)


def test_a_move_goes_through_after_a_line_of_chat_that_it_has_not_seen():
    loaded = sit_down("18chesapeake")
    chat.say(loaded, at(1), "Hurry up")
    after = move_on(loaded)
    assert (after.table.version, after.table.revision) == (1, 2)


def test_a_match_cannot_get_into_a_part():
    with pytest.raises(TypeError, match="Match is no plain data"):
        TEMPLATES.part("table/all", parts=[sit_down("salamanca").match])


def test_a_table_that_is_deleted_while_it_is_read_is_missing():
    loaded = load(sit_down("salamanca").table.id)
    forget_positions()
    Table.objects.all().delete()
    with pytest.raises(Missing):
        loaded.match.view(None)


def test_a_reader_who_is_a_move_behind_leaves_the_newer_position_in_the_cache():
    loaded = sit_down("salamanca")
    behind, after = load(loaded.table.id), move_on(loaded)
    assert behind.history.version == 0
    assert load(loaded.table.id).history is after.history


def test_asking_again_for_a_review_that_has_not_failed_changes_nothing():
    page = own_device("salamanca")
    assert page.do("review_again")["revision"] == 0
