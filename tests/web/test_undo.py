import re

import pytest

from spieltisch.web.common.errors import Forbidden, Stale
from spieltisch.web.tables.loading import load
from spieltisch.web.tables.models import Row
from spieltisch.web.tables.opening import HERE, REMOTE, bot_at
from spieltisch.web.tables.seats import hand_seat
from spieltisch.web.tables.undo import answer, possible_undo, undo
from tests.web.tables import HOST, Browser, at, forget_positions, move_on, shared_screen, sit_down

pytestmark = pytest.mark.django_db


def ask(loaded, seat):
    return undo(loaded, at(seat), loaded.table.version)


def reply(loaded, seat, agrees):
    return answer(loaded, at(seat), loaded.table.version, agrees)


def test_my_own_last_move_is_free_and_adds_a_row():
    start = sit_down("18chesapeake")
    undone = ask(move_on(start), 0)
    assert undone.match.snapshot() == start.match.snapshot()
    assert [row.kind for row in Row.objects.all()] == ["move", "undo"]
    forget_positions()
    assert load(start.table.id).history.played == 0


def test_the_replies_of_bots_go_with_my_move():
    loaded = move_on(sit_down("18chesapeake", [REMOTE, bot_at("easy"), bot_at("easy")]), 3)
    assert ask(loaded, 0).history.played == 0


def test_an_undo_catches_bots_that_moved_since_the_page_was_drawn():
    loaded = move_on(sit_down("18chesapeake", [REMOTE, bot_at("easy"), bot_at("easy")]), 3)
    assert undo(loaded, at(0), 1).history.played == 0


def test_a_double_click_takes_back_one_move():
    loaded = move_on(sit_down("18chesapeake"), 2)
    once = undo(loaded, at(0, 1, 2), 2)
    with pytest.raises(Stale):
        undo(once, at(0, 1, 2), 2)


def test_everyone_who_has_moved_since_must_agree():
    asked = ask(move_on(sit_down("18chesapeake"), 3), 0)
    assert asked.history.request.needs == {1, 2}
    with pytest.raises(Forbidden):
        reply(asked, 0, True)
    half = reply(asked, 1, True)
    assert half.history.played == 3
    assert reply(half, 2, True).history.played == 0


@pytest.mark.parametrize("seat", [0, 1])
def test_a_request_can_be_withdrawn_or_declined(seat):
    ended = reply(ask(move_on(sit_down("18chesapeake"), 2), 0), seat, False)
    assert (ended.history.request, ended.history.played) == (None, 2)


def test_a_move_ends_a_request():
    moved = move_on(ask(move_on(sit_down("18chesapeake"), 2), 0))
    with pytest.raises(Stale):
        reply(moved, 1, True)


def test_a_move_that_brought_new_tiles_to_light_needs_everyone():
    loaded = sit_down("salamanca")
    while loaded.match.view(None).round == 1:
        last = loaded.match.to_act
        loaded = move_on(loaded)
    assert possible_undo(loaded, at(last)).needs == {0, 1, 2} - {last}


@pytest.mark.parametrize("access", [at(), at(2)])
def test_whoever_has_not_moved_has_nothing_to_undo(access):
    with pytest.raises(Forbidden):
        undo(move_on(sit_down("18chesapeake")), access, 1)


def test_reopening_a_finished_game_asks_first():
    host = Browser().use(sit_down("18chesapeake", [HERE, bot_at("easy")]).table.host_token)
    host.do("stop")
    assert "reopen" in host.do("undo")["confirm"]
    assert host.loaded.match.is_over
    host.do("undo", confirmed=True)
    assert not host.loaded.match.is_over


def test_taking_back_a_blind_draw_asks_the_others_at_the_same_screen():
    screen = shared_screen("salamanca")
    loaded = screen.loaded
    while not loaded.match.actions or loaded.match.actions[-1].as_dict()["type"] != "swap":
        seat, loaded = loaded.match.to_act, move_on(loaded, prefer="swap")
    played, victim = loaded.history.played, loaded.match.view(seat).swapping_with
    screen.look()
    assert "sal-money" in screen.look(seat=seat)["controls"]
    assert "Ask them" in screen.do("undo")["confirm"]
    assert "to answer" in screen.do("undo", confirmed=True)["regions"]["requests"]
    asking = screen.look(seat=seat)
    assert "sal-money" not in asking["controls"]
    assert "draws a card" in asking["requests"]
    assert screen.loaded.history.played == played
    assert screen.loaded.history.request.needs == {0, 1, 2} - {seat}
    log = screen.do("answer", yes=True)["regions"]["log"]
    assert screen.loaded.history.played == played - 1
    assert f"Already seen: a card of {loaded.match.players[victim]}" in log


def test_a_request_lists_the_moves_that_would_go():
    loaded = ask(move_on(sit_down("18chesapeake"), 5), 0)
    listed = Browser().use(loaded.seats[1].token).page["regions"]["requests"]
    log = Browser().use(loaded.seats[1].token).page["regions"]["log"]
    going = re.findall(r'id="line-[45]-\d+".*?">([^<]*)</a>', log)
    assert re.findall("<li>(.*?)</li>", listed) == going != []


@pytest.mark.parametrize("end", [move_on, lambda loaded: hand_seat(loaded, HOST, 2, REMOTE)])
def test_a_request_that_ends_unanswered_is_logged(end):
    loaded = end(ask(move_on(sit_down("18chesapeake"), 2), 0))
    log = Browser().use(loaded.seats[0].token).page["regions"]["log"]
    assert "The request of Ann to undo has lapsed" in log
