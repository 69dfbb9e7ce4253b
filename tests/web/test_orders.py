"""Stock round 3 of the walkthrough, in which S3 (seat 2) is to act, then seats 3, 0 and 1."""

import pytest
from django.utils import timezone

import spieltisch
from spieltisch.chesapeake.actions import Pass, SellShares
from spieltisch.web.orders import service
from spieltisch.web.orders.models import StandingOrder
from spieltisch.web.tables import moves, seats, undo
from spieltisch.web.tables.loading import load
from spieltisch.web.tables.opening import REMOTE, open_game
from spieltisch.web.tables.rows import By
from tests.chesapeake.recorded import WALKTHROUGH
from tests.web.tables import HOST, Browser, at, forget_positions, sit_down

pytestmark = pytest.mark.django_db

PASS_ORDER = {"type": "pass"}


class Table:
    def __init__(self, until=83):
        self.id = open_game(spieltisch.load(WALKTHROUGH, until=until), [REMOTE] * 4).id

    @property
    def loaded(self):
        return load(self.id)

    def browser(self, seat, language="en"):
        return Browser(language).use(self.loaded.seats[seat].token)

    def give(self, seat, order=PASS_ORDER, **fields):
        return self.browser(seat).do("order", seat=seat, order=order, **fields)

    def orders_shown(self, seat, language="en"):
        regions = self.browser(seat, language).look()
        return regions["notices"] + regions["extras"]

    def move(self, action):
        loaded = self.loaded
        moves.play(loaded, at(loaded.match.to_act), loaded.table.version, action)

    def watch(self):
        """As the server does after each change."""
        version = None
        while version != (version := self.loaded.table.version):
            service.carry_out(self.loaded)
        return self.loaded.match.to_act


@pytest.fixture
def table():
    return Table()


def test_orders_move_when_their_turn_comes_and_end_with_the_round(table):
    for seat in (3, 0):
        table.give(seat)
    assert table.watch() == 2
    table.move(Pass())
    assert table.watch() == 1
    assert [(move.seat, move.by) for move in table.loaded.history.moves[-2:]] == [
        (3, By.ORDER),
        (0, By.ORDER),
    ]
    table.move(Pass())
    assert "Cancel order" not in table.orders_shown(0)
    table.watch()
    assert 'class="order' not in table.orders_shown(0)


def test_the_owner_of_a_finished_order_is_told_when_its_end_is_undone(table):
    for seat in (3, 0):
        table.give(seat)
    table.move(Pass())
    table.watch()
    table.move(Pass())
    table.watch()
    undo.undo(table.loaded, at(1), table.loaded.table.version)
    table.watch()
    assert "A move was taken back" in table.orders_shown(0)


def test_an_order_given_in_ones_own_turn_moves_at_once(table):
    table.give(2)
    assert table.loaded.match.to_act == 3


def test_a_raise_takes_its_private_and_ceiling_from_the_form():
    table = Table(until=0)
    table.give(0, {"type": "raise", "private": "CV", "ceiling": 250})
    assert str(table.loaded.match.actions[-1]) == "bid $205 for the CV"
    assert "Bid for the CV up to $250" in table.orders_shown(0)


def test_nobody_else_can_tell_that_an_order_was_given(table, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)  # pages show the time used
    others = [table.browser(0), Browser().use(table.loaded.table.host_token), Browser()]
    others[-1].get(f"/t/{table.id}/")
    before = [other.do("look") for other in others]
    assert "Cancel order" in table.give(3)["regions"]["extras"]
    assert [other.do("look") for other in others] == before


def test_a_lapsed_order_says_why_until_its_owner_moves(table):
    table.give(3)
    table.move(SellShares("C&O", 1))
    assert "S3 sells 1 C&amp;O share for $70." in table.orders_shown(3)
    table.move(Pass())
    assert table.watch() == 3
    assert "S3 verkauft 1 C&amp;O-Aktie" in table.orders_shown(3, "de")
    table.move(Pass())
    table.watch()
    assert "has ended" not in table.orders_shown(3)


def test_an_order_does_not_miss_what_happened_while_it_was_being_given(table):
    slow = table.browser(3)
    table.move(SellShares("C&O", 1))
    assert "S3 sells" in slow.do("order", seat=3, order=PASS_ORDER)["error"]


def test_an_order_can_be_cancelled_by_its_owner_alone(table):
    table.give(3)
    assert "not your seat" in table.browser(0).do("withdraw_order", seat=3, slot="stock")["error"]
    assert "not your seat" in table.browser(0).do("order", seat=3, order=PASS_ORDER)["error"]
    table.browser(3).do("withdraw_order", seat=3, slot="stock")
    table.move(Pass())
    assert table.watch() == 3


@pytest.mark.parametrize(
    "order",
    [
        {},
        {"type": "sell"},
        {"type": "run", "corporation": "PRR"},
        {"type": "buy", "corporation": 7},
    ],
)
def test_an_impossible_order_is_refused(table, order):
    assert table.give(0, order)["error"] == "That order is not possible now."
    assert not StandingOrder.objects.exists()


def test_salamanca_takes_no_orders():
    browser = Browser().use(sit_down("salamanca").seats[0].token)
    assert "Standing order" not in browser.look()["extras"]
    assert "not possible" in browser.do("order", seat=0, order=PASS_ORDER)["error"]


def test_after_a_restart_a_waiting_order_is_found_once(table):
    table.give(3)
    table.give(0, {"type": "run", "corporation": "B&O"})
    assert service.waiting_tables() == []
    table.move(Pass())
    forget_positions()
    assert service.waiting_tables() == [table.id]
    assert table.watch() == 0
    assert service.waiting_tables() == []


def test_an_order_ends_when_the_seat_changes_hands(table):
    table.give(3)
    seats.hand_seat(table.loaded, HOST, 3, REMOTE, "Eve")
    assert "Cancel order" not in table.orders_shown(3)
    table.move(Pass())
    assert table.watch() == 3
    table.give(3)
    assert table.watch() == 0


def take_back(table, seat):
    loaded = undo.undo(table.loaded, at(seat), table.loaded.table.version)
    if request := loaded.history.request:
        undo.answer(loaded, at(*request.needs), loaded.table.version, agrees=True)


def test_an_undo_of_its_move_ends_an_order(table):
    table.give(3)
    table.move(Pass())
    table.watch()
    take_back(table, 2)
    table.move(Pass())
    assert table.watch() == 3
    assert "A move was taken back." in table.orders_shown(3)


def test_an_undo_past_its_giving_ends_an_order_and_a_later_one_does_not(table):
    table.give(0)
    table.move(Pass())
    table.give(1)
    take_back(table, 2)
    table.move(Pass())
    table.move(Pass())
    assert table.watch() == 1
    assert table.loaded.history.moves[-1].by == By.ORDER


def test_an_order_waits_while_an_undo_is_being_asked_for(table):
    table.give(0)
    table.move(Pass())
    table.move(Pass())
    asked = undo.undo(table.loaded, at(2), table.loaded.table.version)
    assert table.watch() == 0
    undo.answer(asked, at(3), asked.table.version, agrees=False)
    assert table.watch() == 1
