import pytest

from spieltisch.web.tables.models import Table
from spieltisch.web.tables.opening import HERE, OPEN, REMOTE
from tests.web.tables import Browser, sit_down

pytestmark = pytest.mark.django_db


def join(table, name, browser=None):
    browser = browser or Browser()
    return browser, browser.post(f"/join/{table.invitation}", {"name": name, "seats_held": 0})


def three_browsers(game="18chesapeake"):
    sitting = sit_down(game, [HERE, REMOTE, REMOTE])
    tokens = [sitting.table.host_token, sitting.seats[1].token, sitting.seats[2].token]
    return [Browser().use(token) for token in tokens]


def test_the_game_starts_when_the_last_guest_sits_down():
    table = sit_down("salamanca", [HERE, OPEN, OPEN]).table
    first, _response = join(table, "  Zoë  ")
    assert not first.sitting.table.started
    second, _response = join(table, "李雷")
    assert second.sitting.table.started
    assert second.sitting.match.players == ("Ann", "Zoë", "李雷")
    assert "Every seat at this table is taken" in join(table, "Late")[1].text


def test_a_form_that_is_sent_twice_takes_one_seat():
    table = sit_down("salamanca", [HERE, OPEN, OPEN]).table
    guest, _response = join(table, "Zoe")
    join(table, "Zoe again", guest)
    assert [seat.kind for seat in guest.sitting.seats] == ["here", "remote", "open"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("Ann ", "Two players are called Ann"), (" ", "needs a name"), ("x" * 61, "at most 60")],
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    table = sit_down("salamanca", [HERE, OPEN]).table
    assert cause in join(table, name)[1].text
    assert not Table.objects.get().started


def test_handing_a_seat_over_ends_its_link_and_shows_in_the_log():
    host, ben, _cleo = three_browsers()
    old_link = f"/k/{host.sitting.seats[1].token}"
    host.move()
    log = host.do("seat", seat=1, to="easy")["regions"]["log"]
    assert "The host hands the seat of Ben to a bot" in log
    assert host.sitting.table.waits_for_bot
    ben.look()
    assert ben.move()["error"] == "You have no seat at this table."
    assert ben.get(old_link).status_code == 404


def test_a_new_person_needs_a_new_invitation():
    host, ben, _cleo = three_browsers()
    before = host.sitting.table
    host.do("seat", seat=1, to="open")
    assert join(before, "Ben", ben)[1].status_code == 404
    dora, _response = join(host.sitting.table, "Dora")
    assert "Dora takes the seat of Ben" in dora.page["regions"]["log"]


def test_a_bot_takes_over_from_whoever_leaves():
    _host, ben, _cleo = three_browsers()
    assert ben.do("leave", seat=2)["error"] == "That is not your seat."
    assert "Ben leaves, and a bot takes over" in ben.do("leave", seat=1)["regions"]["log"]
    assert ben.sitting.seats[1].level == "normal"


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
    sitting = host.sitting
    tokens = [sitting.table.host_token, *(seat.token for seat in sitting.seats)]

    def shown(browser):
        return [token in str(browser.look(tab="table")) for token in tokens]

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
