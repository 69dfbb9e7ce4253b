"""Names, unread marks, nudges, absence and deadlines, under a clock that the tests move."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from spieltisch.web.alerts import letters
from spieltisch.web.alerts.models import PUSH, Channel, Letter
from spieltisch.web.tables import deadlines, moves
from spieltisch.web.tables.models import Message, Row, Table, Uptime
from spieltisch.web.tables.rows import By
from tests.web.tables import Browser, at, join, new_table, party

pytestmark = pytest.mark.django_db


@pytest.fixture
def wait(monkeypatch):
    """Lets hours pass, and then the deadlines be looked after."""
    real, ahead = timezone.now, timedelta()

    def now():
        return real() + ahead

    monkeypatch.setattr(timezone, "now", now)
    for model, field in (Row, "created"), (Message, "created"), (Table, "since"):
        monkeypatch.setitem(vars(model._meta.get_field(field)), "_get_default", now)

    def wait(hours, is_up=True):
        nonlocal ahead
        start = now()
        ahead += timedelta(hours=hours)
        if is_up:
            Uptime.objects.create(start=start, end=now())
        for _look in range(2):
            for table_id in deadlines.tables_on_the_clock():
                deadlines.enforce(table_id)

    return wait


def log(browser):
    return browser.look()["log"]


def listen(*browsers):
    for browser in browsers:
        Channel.objects.create(player=browser.player, service=PUSH)


def letters_of(browser):
    """Since the last call, for everybody at the browser's table."""
    letters.settle(browser.loaded.table.id, present=())
    texts = sorted(Letter.objects.values_list("text", flat=True))
    Letter.objects.all().delete()
    return texts


def bot_plays(browser):
    loaded = browser.loaded
    assert loaded.table.waits_for_bot
    seat, action = loaded.match.to_act, loaded.match.legal_actions()[0]
    moves.play(loaded, at(seat), loaded.table.version, action, By.BOT)


def test_the_host_names_the_table_and_a_rematch_keeps_the_name():
    ann, ben = party(2, title="<i>Friday</i>")
    assert "&lt;i&gt;Friday" in ben.get("/").text
    assert "Only the host" in ben.do("name", name="Mine")["error"]
    assert "at most 60" in ann.do("name", name="x" * 61)["error"]
    ann.do("name", name="Sunday")
    ann.do("stop")
    ann.do("rematch")
    assert ann.loaded.table.name == "Sunday"


def test_chat_stays_unread_until_a_page_reports_it_and_a_mark_never_goes_back():
    ann, ben = party(2)

    def unread(browser):
        return browser.get("/").context["tables"][0]["unread"]

    def report(message):
        read = json.dumps({"version": 1, "message": message})
        assert ben.client.post(f"{ben.address}read", read, "text/plain").status_code == 204

    for text in "one", "two":
        ann.do("chat", text=text)
    ben.get(ben.address)
    assert (unread(ann), unread(ben)) == (0, 2)
    report(10**12)
    report(0)
    ann.do("chat", text="three")
    assert unread(ben) == 1


def test_a_nudge_is_logged_and_alerts_once_in_twelve_hours(wait):
    ann, ben = party(2)
    listen(ann)
    letters_of(ann)
    assert "Nudge" not in ben.look()["extras"]
    wait(1)
    assert "Nudge" in ben.look()["extras"]
    assert "not waiting for anybody else" in ann.do("nudge", confirmed=True)["error"]
    ben.do("nudge", confirmed=True)
    assert "Ben nudges Ann" in log(ann)
    assert "within the last 12 hours" in ben.do("nudge", confirmed=True)["error"]
    assert ["friendly nudge" in text for text in letters_of(ann)] == [True]
    wait(12)
    assert "error" not in ben.do("nudge", confirmed=True)


def test_without_a_limit_nothing_ever_happens(wait):
    ann, _ben = party(2)
    wait(24 * 365)
    assert (ann.loaded.table.version, Message.objects.count()) == (1, 0)


def test_two_reminders_come_and_then_a_bot_plays_that_turn_only(wait):
    ann, ben = party(2, move_hours=24)
    listen(ann)
    letters_of(ann)
    for hours, reminders in (11, 0), (2, 1), (8, 1), (1, 2), (1.9, 2):
        wait(hours)
        assert log(ben).count("Ann is reminded") == reminders
        assert not ann.loaded.table.waits_for_bot
    wait(0.2)
    assert "Ann is out of time, and a bot plays this turn" in log(ben)
    bot_plays(ann)
    assert ["running out" in text for text in letters_of(ann)] == [True, True, False]
    ben.look()
    ben.move()
    assert (ann.do("look")["myTurn"], ann.loaded.table.waits_for_bot) == (True, False)


def test_time_while_the_server_is_down_does_not_count(wait):
    ann, _ben = party(2, move_hours=24)
    wait(10)
    wait(100, is_up=False)
    wait(13.9)
    assert not ann.loaded.table.waits_for_bot
    wait(0.2)
    assert ann.loaded.table.waits_for_bot


def test_a_limit_set_during_a_move_gives_it_the_whole_time(wait):
    ann, ben = party(2)
    wait(100)
    assert "Only the host" in ben.do("time", hours=1)["error"]
    assert "error" in ann.do("time", hours=2**40)
    ann.do("time", hours=48)
    wait(47)
    assert "The host allows 2 days for each move" in log(ben)
    assert not ann.loaded.table.waits_for_bot


def test_somebody_away_is_not_nudged_and_their_time_begins_when_they_are_back(wait):
    ann, ben = party(2, move_hours=24)
    for day in timezone.now().date() + timedelta(days=31), "soon":
        assert "within the next 30 days" in ann.post("/me/away", {"day": day}).text
    wait(22)
    ann.post("/me/away", {"day": timezone.now().date() + timedelta(days=9)})
    wait(24 * 5)
    assert "Ann is away until" in log(ben)
    assert ben.do("nudge", confirmed=True)["error"] == "Ann is away."
    ann.post("/me/away", {"back": ""})
    wait(23)
    assert "Ann is reminded" in log(ben).partition("Ann is back")[2]
    assert not ann.loaded.table.waits_for_bot
    wait(1.1)
    assert ann.loaded.table.waits_for_bot


def test_an_ignored_request_to_undo_lapses_and_the_bot_goes_on(wait):
    new_table(ann := Browser(), ["open", "easy"])
    ben = join(Browser(), ann, "Ben")
    for player in ann, ben:
        player.look()
        player.move()
    ann.look()
    ann.do("undo", confirmed=True)
    wait(23)
    assert not ann.loaded.table.waits_for_bot
    wait(1.1)
    assert "The request of Ann to undo has lapsed" in log(ben)
    assert (ann.loaded.table.waits_for_bot, ann.loaded.table.asked) == (True, None)


def test_in_a_rated_game_the_third_missed_turn_in_a_row_is_leaving(wait):
    ann, ben = party(2, rated=True)
    for _turn in range(2):
        wait(73)
        bot_plays(ann)
        ben.look()
        ben.move()
    assert ann.loaded.seats[0].is_person
    wait(73)
    assert "Ann has missed too many turns" in log(ben)
    assert (ben.loaded.seats[0].kind, ben.loaded.seats[0].player) == ("bot", ann.player)


def test_moving_and_undoing_holds_a_rated_game_up_for_one_more_period_at_most(wait):
    ann, _ben = party(2, rated=True)
    for hours in 70, 70, 3:
        wait(hours)
        ann.look()
        ann.move()
        refusal = ann.do("undo").get("error")
        assert refusal == ("That is not possible in a rated game." if hours == 3 else None)


def test_a_declined_undo_and_a_rematch_alert_whom_they_concern():
    ann, ben, cleo = party()
    listen(ann, cleo)
    for player in ann, ben:
        player.look()
        player.move()
    assert letters_of(ann) == ["Cleo, it is your turn in 18Chesapeake."]
    ann.look()
    ann.do("undo", confirmed=True)
    ben.look()
    ben.do("answer", yes=False)
    assert letters_of(ann) == ["Ann, your undo in 18Chesapeake was declined."]
    ann.do("stop")
    ben.do("rematch")
    assert letters_of(ben) == [
        "Ann, it is your turn in 18Chesapeake.",
        "Cleo, a rematch of 18Chesapeake has begun.",
    ]
    assert letters_of(ben) == []


def test_a_game_against_only_bots_sends_no_alerts():
    new_table(ann := Browser(), ["easy"])
    listen(ann)
    assert letters_of(ann) == []
