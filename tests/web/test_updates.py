"""A page is sent only what it lacks, and yet ends up as if it were drawn afresh."""

import asyncio
import re
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

import pytest
from django.utils import timezone
from markupsafe import Markup

from spieltisch.core.language import LANGUAGES, using_language
from spieltisch.web.common.errors import Missing
from spieltisch.web.common.threads import BACKGROUND
from spieltisch.web.live import autoplay
from spieltisch.web.live.hub import Follower
from spieltisch.web.orders.service import give
from spieltisch.web.pages.html import TEMPLATES
from spieltisch.web.pages.table import socket
from spieltisch.web.pages.table.regions import update_for
from spieltisch.web.pages.table.state import Client, PageState
from spieltisch.web.pages.table.views import page_of
from spieltisch.web.screens.registry import screen_for
from spieltisch.web.tables import chat, seats, undo
from spieltisch.web.tables.changes import announce, announcing_afterwards, changed
from spieltisch.web.tables.loading import load
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.opening import REMOTE
from tests.web.tables import HOST, Browser, at, forget_positions, move_on, own_device, sit_down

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


def test_pages_that_share_a_drawing_get_what_each_would_get_alone():
    def pages(loaded_for):
        for tokens, code, tab in product(holders, LANGUAGES, ["", "revenues"]):
            with using_language(code):
                page = page_of(loaded_for(), Client("", "", tokens), PageState(tab=tab))
                yield update_for(page).regions

    loaded = sit_down("18chesapeake")
    holders = [frozenset(), *(frozenset([seat.token]) for seat in loaded.seats)]
    for moves in 2, 58:  # in the auction, and after it
        loaded = move_on(loaded, moves)
        assert list(pages(lambda one=loaded: one)) == list(pages(partial(load, loaded.table.id)))
    assert screen_for("18chesapeake").is_same_for_all(loaded.match.view(None))


def test_a_move_leaves_the_background_alone_unless_an_order_stands():
    loaded = move_on(sit_down("18chesapeake"))
    assert not autoplay.is_due(loaded)
    give(loaded, 0, {"type": "raise", "private": "CV", "ceiling": 250}, loaded.table.version)
    assert autoplay.is_due(load(loaded.table.id))


def test_a_socket_beats_before_its_page_would_ask_but_only_while_it_keeps_up(monkeypatch):
    script = (Path(socket.__file__).parents[1] / "static" / "connection.js").read_text()
    assert int(re.search(r"HEARTBEAT = (\d+)_000", script)[1]) > socket.BEAT_SECONDS
    monkeypatch.setattr(socket, "BEAT_SECONDS", 0)

    async def heard(is_behind):
        sent = asyncio.Queue()
        line = socket._Socket(Follower("t", revision=-1, is_behind=is_behind), None, sent.put)
        running = asyncio.create_task(line.run(asyncio.Event().wait))
        for _turn in range(5):
            await asyncio.sleep(0)
        running.cancel()
        return {sent.get_nowait()["bytes"] for _message in range(sent.qsize())}

    assert asyncio.run(heard(is_behind=False)) == {b'{"beat":true}'}
    assert asyncio.run(heard(is_behind=True)) == set()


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


def test_a_move_is_announced_after_its_answer_is_drawn_even_if_that_fails(monkeypatch):
    page, order = own_device("salamanca"), []
    action = page.loaded.match.legal_actions()[0].as_dict()

    def listen(**_signal):
        order.append("announced")

    def fail(_page):
        order.append("drawn")
        raise Missing("gone")

    changed.connect(listen)
    monkeypatch.setattr("spieltisch.web.pages.table.views.update_for", fail)
    page.do("move", action=action)
    assert (order, page.loaded.table.version) == (["drawn", "announced"], 1)


def test_work_that_a_move_sets_off_in_another_thread_announces_its_own_changes():
    heard = []

    def listen(change, **_signal):
        heard.append(change.table_id)

    changed.connect(listen)
    with announcing_afterwards():
        announce("moved")
        BACKGROUND.submit(announce, "analysed").result()
        assert heard == ["analysed"]
    assert heard == ["analysed", "moved"]


def test_a_template_escapes_all_but_safe_html():
    part = TEMPLATES.part("table/all", parts=[Markup("<i>")])
    html = TEMPLATES.render("table/all", parts=["<a>", Markup("<b>"), part, 7, ["<u>"]])
    assert "".join(html.split()) == "&lt;a&gt;<b><i>7[&#39;&lt;u&gt;&#39;]"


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
