import re
from datetime import timedelta

import pytest
from django.utils import timezone

from spieltisch.web.tables.models import Row, Table
from spieltisch.web.tables.opening import HERE, OPEN, REMOTE
from tests.web.tables import Browser, forget_positions, sit_down

pytestmark = pytest.mark.django_db


def join(table, name, browser=None):
    browser = browser or Browser()
    return browser, browser.post(f"/join/{table.invitation}", {"name": name, "seats_held": 0})


def three_browsers(game="18chesapeake"):
    loaded = sit_down(game, [HERE, REMOTE, REMOTE])
    tokens = [loaded.table.host_token, loaded.seats[1].token, loaded.seats[2].token]
    return [Browser().use(token) for token in tokens]


def test_the_game_starts_when_the_last_guest_sits_down():
    table = sit_down("salamanca", [HERE, OPEN, OPEN]).table
    first, _response = join(table, "  Zoë  ")
    assert not first.loaded.table.started
    second, _response = join(table, "李雷")
    assert second.loaded.table.started
    assert second.loaded.match.players == ("Ann", "Zoë", "李雷")
    assert "Every seat at this table is taken" in join(table, "Late")[1].text


def test_a_form_that_is_sent_twice_takes_one_seat():
    table = sit_down("salamanca", [HERE, OPEN, OPEN]).table
    guest, _response = join(table, "Zoe")
    join(table, "Zoe again", guest)
    assert [seat.kind for seat in guest.loaded.seats] == ["here", "remote", "open"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Ann ", "Two players are called Ann"),
        (" ", "needs a name"),
        ("\u200b \ufeff", "needs a name"),
        ("x" * 61, "at most 60"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    table = sit_down("salamanca", [HERE, OPEN]).table
    assert cause in join(table, name)[1].text
    assert not Table.objects.get().started


def test_handing_a_seat_over_ends_its_link_and_shows_in_the_log():
    host, ben, _cleo = three_browsers()
    old_link = f"/k/{host.loaded.seats[1].token}"
    host.move()
    log = host.do("seat", seat=1, to="easy")["regions"]["log"]
    assert "The host hands the seat of Ben to a bot" in log
    assert host.loaded.table.waits_for_bot
    ben.look()
    assert ben.move()["error"] == "You have no seat at this table."
    assert ben.get(old_link).status_code == 404


def test_a_new_person_needs_a_new_invitation():
    host, ben, _cleo = three_browsers()
    before = host.loaded.table
    host.do("seat", seat=1, to="open")
    assert join(before, "Ben", ben)[1].status_code == 404
    dora, _response = join(host.loaded.table, "Dora")
    assert "Dora takes the seat of Ben" in dora.page["regions"]["log"]


def test_a_bot_takes_over_from_whoever_leaves():
    _host, ben, _cleo = three_browsers()
    assert ben.do("leave", seat=2)["error"] == "That is not your seat."
    assert "Ben leaves, and a bot takes over" in ben.do("leave", seat=1)["regions"]["log"]
    assert ben.loaded.seats[1].level == "normal"


@pytest.mark.parametrize(
    ("name", "sent"),
    [("seat", {"seat": 2, "to": "easy"}), ("stop", {}), ("delete", {}), ("hints", {"yes": False})],
)
def test_a_guest_is_not_the_host(name, sent):
    _host, ben, _cleo = three_browsers()
    assert ben.do(name, **sent)["error"] == "Only the host can do that."


def test_a_page_holds_no_token_but_its_own():
    host, ben, _cleo = three_browsers()
    spectator = Browser()
    spectator.get(host.address)
    loaded = host.loaded
    tokens = [loaded.table.host_token, *(seat.token for seat in loaded.seats)]

    def shown(browser):
        assert not any(token in str(browser.look(tab="table")) for token in tokens)
        links = browser.get(f"{browser.address}links").text
        return [token in links for token in tokens]

    assert shown(host) == [True, True, False, False]
    assert shown(ben) == [False, False, True, False]
    assert shown(spectator) == [False] * 4


def test_the_host_deletes_the_table():
    host, ben, _cleo = three_browsers()
    host.do("delete")
    assert ben.get(ben.address).status_code == 404


def test_chat_is_text_and_is_for_the_players():
    host, ben, _cleo = three_browsers()
    spectator = Browser()
    spectator.get(host.address)
    ben.do("chat", text="<b>hello</b>")
    assert "&lt;b&gt;hello&lt;/b&gt;" in host.look()["log"]
    assert "hello" not in spectator.look()["log"]
    assert "no seat" in spectator.do("chat", text="hi")["error"]
    assert "at most 500" in ben.do("chat", text="x" * 501)["error"]
    assert "error" not in host.move(), "talk must not make a move stale"


def test_a_rematch_seats_everyone_again_at_one_table():
    host, ben, cleo = three_browsers()
    assert "finished game" in ben.do("rematch")["error"]
    host.do("stop")
    old = host.address
    for browser in (ben, host, cleo):
        browser.do("rematch")
    assert host.address == ben.address == cleo.address != old
    assert ["error" in browser.move() for browser in (ben, host)] == [True, False]


@pytest.mark.parametrize("name", ["Cleo", " cleo"])
def test_a_guest_gets_the_open_seat_that_bears_her_name(name):
    cleo, _response = join(sit_down("salamanca", [HERE, OPEN, OPEN]).table, name)
    assert [seat.kind for seat in cleo.loaded.seats] == ["here", "open", "remote"]


def test_a_replaced_invitation_says_so_and_still_leads_those_with_a_seat_to_it():
    table = sit_down("18chesapeake", [HERE, OPEN, OPEN]).table
    (ben, _response), (cleo, _response) = join(table, "Ben"), join(table, "Cleo")
    host = Browser().use(table.host_token)
    host.do("seat", seat=1, to="open")
    assert "Earlier invitations no longer hold" in host.look(tab="table")["overlay"]
    assert cleo.get(f"/join/{table.invitation}").redirect_chain == [(host.address, 302)]
    for seatless in ben, Browser():
        assert "This invitation no longer holds" in seatless.get(f"/join/{table.invitation}").text
    assert host.move()["regions"]["prompt"] == "The game waits for a new player in the seat of Ben"


def test_seating_a_bot_does_not_unseat_a_guest_who_was_quicker():
    table = sit_down("salamanca", [HERE, OPEN, OPEN]).table
    host = Browser().use(table.host_token)
    join(table, "Ben")
    assert "changed in the meantime" in host.do("seat", seat=1, to="normal")["error"]
    host.do("seat", seat=2, to="normal")
    assert [seat.kind for seat in host.loaded.seats] == ["here", "remote", "bot"]


@pytest.mark.parametrize(("handed", "minutes"), [(2, 5), (0, 3)])
def test_the_clock_runs_on_unless_its_own_seat_changes_hands(handed, minutes):
    host, _ben, _cleo = three_browsers()
    host.do("seat", seat=handed, to="here")
    host.move()
    start = timezone.now()
    Table.objects.update(created=start)
    for version, passed in (1, 2), (2, 5):
        Row.objects.filter(version=version).update(created=start + timedelta(minutes=passed))
    forget_positions()
    assert host.loaded.history.seconds_used == {0: minutes * 60}


def test_the_home_page_lists_a_table_that_waits_for_my_answer():
    ann, ben, cleo = people = three_browsers()

    def badges():
        return [re.search('"badge[^>]*>(.*?)<', one.get("/").text)[1] for one in people]

    for player in people:
        player.look()
        player.move()
    assert badges() == ["Your turn", "Waiting for Ann", "Waiting for Ann"]
    ann.look()
    ann.do("undo", confirmed=True)
    assert badges() == ["Waiting for Ben and Cleo", "Your turn", "Your turn"]
    for asked, agrees, after in (
        (ben, True, ["Waiting for Cleo", "Waiting for Cleo", "Your turn"]),
        (cleo, False, ["Your turn", "Waiting for Ann", "Waiting for Ann"]),
    ):
        asked.look()
        asked.do("answer", yes=agrees)
        assert badges() == after


@pytest.mark.parametrize(("game", "has_secrets"), [("salamanca", True), ("18chesapeake", False)])
def test_a_game_that_goes_on_after_its_end_says_that_the_deal_is_out(game, has_secrets):
    host, *guests = three_browsers(game)
    host.do("stop")
    host.do("undo", confirmed=True)
    for guest in guests:
        assert ("seen the deal" in guest.look()["requests"]) == has_secrets
        guest.do("answer", yes=True)
    page = host.look()
    assert host.loaded.is_running
    assert "The game had ended, and goes on after an undo for Ann" in page["log"]
    assert ("Reopened after its end" in page["deal"]) == has_secrets
