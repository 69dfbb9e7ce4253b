"""One player on several devices."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from spieltisch.web.common import limits
from spieltisch.web.common.browsers import BROWSER_COOKIE
from spieltisch.web.orders.models import StandingOrder
from spieltisch.web.pages import home
from spieltisch.web.players.models import Device, Pass, Player
from spieltisch.web.tables.access import token_in_rematch
from spieltisch.web.tables.models import Message, Table
from tests.web.tables import Browser, join, new_table, party, sit_down, spectator_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _no_wrong_codes_yet(monkeypatch):
    monkeypatch.setattr(limits, "_wrong_codes", limits.Allowance(limits.WRONG_CODES_PER_HOUR, 3600))


def named(name):
    browser = Browser()
    browser.post("/me/begin", {"name": name})
    return browser


def code_of(browser):
    return browser.post("/me/code").context["words"]["code"]


def second_device(browser):
    other = Browser()
    other.post("/sign-in", {"code": code_of(browser)})
    return other


def tables_of(browser):
    return {row["table"].get_absolute_url() for row in browser.get("/").context["tables"]}


def begin_a_lesson(browser):
    first = browser.get("/learn/salamanca/").context["rows"][0]["lesson"]
    browser.post(f"/learn/salamanca/{first.key}")


def leave(browser, how):
    return browser.post(f"/me/{how}", {"player": browser.player.id})


def test_looking_around_makes_no_player_and_typing_a_name_does():
    visitor = Browser()
    for address in "/", "/me/", "/club/", "/sign-in", "/new/salamanca/":
        assert visitor.get(address).status_code == 200
    assert not Player.objects.exists()
    ann, ben = party(2)
    assert [seat.player.name for seat in ann.loaded.seats] == ["Ann", "Ben"]
    assert 'value="Ben"' in ben.get("/new/salamanca/").text


def test_a_code_may_be_typed_loosely_and_replaces_the_cookie_that_the_browser_came_with():
    ann, phone = named("Ann"), Browser()
    chosen = phone.client.cookies[BROWSER_COOKIE].value
    phone.post("/sign-in", {"code": f" {code_of(ann).lower().replace('-', ' ')}"})
    assert phone.client.cookies[BROWSER_COOKIE].value != chosen
    assert phone.player == ann.player


def test_a_code_ends_with_its_time_and_with_the_next_one():
    ann = named("Ann")
    first, second = code_of(ann), code_of(ann)
    assert second not in ann.get("/me/").text
    assert "too old" in Browser().post("/sign-in", {"code": first}).text
    assert Pass.objects.get().expires - timezone.now() <= timedelta(minutes=10)
    Pass.objects.update(expires=timezone.now())
    assert "too old" in Browser().post("/sign-in", {"code": second}).text


def test_wrong_codes_are_limited_and_right_ones_do_not_count(monkeypatch):
    monkeypatch.setattr(limits, "_wrong_codes", limits.Allowance(2, 3600))
    ann, guesser = named("Ann"), Browser()
    assert all(second_device(ann).player == ann.player for _device in range(3))
    for _guess in range(2):
        assert "mistyped" in guesser.post("/sign-in", {"code": "AAAAA-AAAAA"}).text
    assert "Too many wrong" in guesser.post("/sign-in", {"code": code_of(ann)}).text


@pytest.mark.parametrize(
    "onward", ["//elsewhere.example", "https://elsewhere.example", "/\\x.example"]
)
def test_signing_in_leads_to_no_other_site(onward):
    answer = Browser().client.post(f"/sign-in?next={onward}", {"code": code_of(named("Ann"))})
    assert answer["Location"] == "/"


def test_two_players_merge_only_when_told_to_and_keep_all_that_either_had():
    laptop, ben = party(2)
    new_table(phone := Browser(), ["easy"], name="Annie")
    both = {laptop.address, phone.address}
    phone.use(laptop.loaded.seats[0].token)  # so that both hold one key
    link = phone.post("/me/recovery").context["link"]
    tablet, code = second_device(phone), code_of(laptop)
    phone.post("/me/away", {"day": timezone.now().date()})
    assert "Whose device is this?" in phone.post("/sign-in", {"code": code}).text
    assert phone.player != laptop.player
    phone.post("/sign-in", {"code": code, "how": "merge"})
    assert tables_of(laptop) == tables_of(phone) == tables_of(tablet) == both
    assert laptop.player.is_away
    assert {player.name for player in Player.objects.all()} == {"Ann", "Ben"}
    (later := Browser()).post("/sign-in", {"code": link})
    assert later.player == laptop.player != ben.player


def test_a_borrowed_device_merges_nothing_and_returns_to_its_owner():
    ann, ben = party(2)
    shared, owner = ann.address, ben.player
    new_table(ben, ["easy"], name="Ben")
    his = tables_of(ben)
    ben.post("/sign-in", {"code": code_of(ann), "how": "borrow"})
    assert tables_of(ben) == tables_of(ann) == {shared}
    for _sent_twice in range(2):
        ben.post("/me/sign-out", {"player": ann.player.id})
        assert (ben.player, tables_of(ben)) == (owner, his)


def test_a_recovery_link_lasts_until_the_next_and_is_not_stored():
    ann = named("Ann")
    first = ann.post("/me/recovery").context["link"]
    assert re.fullmatch("http://testserver/sign-in#[0-9a-f]{40}", first)
    assert first[-40:] not in str([list(Pass.objects.values()), list(Device.objects.values())])
    for _time in range(2):
        (found := Browser()).post("/sign-in", {"code": first})
        assert found.player == ann.player
    ann.post("/me/recovery")
    assert "too old" in Browser().post("/sign-in", {"code": first}).text


def test_a_removed_device_has_no_seat_and_its_code_is_void():
    ann, ben = party(2)
    lost = second_device(ann)
    lost.get(ann.address)
    code, page = code_of(lost), ann.get("/me/")
    assert lost.client.cookies[BROWSER_COOKIE].value not in page.text
    (handle,) = (handle for handle, one in page.context["devices"] if one != page.context["device"])
    ben.post("/me/devices", {"device": handle})
    assert lost.player is not None
    ann.post("/me/devices", {"device": handle})
    assert "no seat" in lost.move()["error"]
    assert "too old" in lost.post("/sign-in", {"code": code}).text


def links_on(browser):
    """Its seats' tokens, and then the host's."""
    return re.findall(
        r'value="http://testserver/k/(\w+)"', browser.get(f"{browser.address}links").text
    )


def remove_other_device(browser):
    page = browser.get("/me/").context
    (handle,) = (handle for handle, one in page["devices"] if one != page["device"])
    return browser.post("/me/devices", {"device": handle}).text


def api_takes(token, browser):
    address, headers = (
        f"/api/tables/{browser.loaded.table.id}/chat",
        {"Authorization": f"Bearer {token}"},
    )
    return Browser().client.get(address, headers=headers).status_code == 200


def has_seat(browser):
    return "to-my-seat" not in browser.get(browser.address).text


def test_a_table_shows_no_token_until_asked_and_a_sign_out_ends_only_what_was_shown():
    ann, ben = party(2)
    tokens = ann.loaded.seats[0].token, ann.loaded.table.host_token
    for is_shown in False, True:
        (other := second_device(ann)).get(f"{ann.address}?tab=table")
        assert not re.search("[0-9a-f]{40}", str(other.page))
        if is_shown:
            assert tuple(links_on(other)) == tokens
            carried = Browser().use(tokens[0])
        leave(other, "sign-out")
        assert [api_takes(token, ann) for token in tokens] == [not is_shown] * 2
    assert all(map(has_seat, (ann, ben, carried)))
    assert 'id="to-my-seat"' in Browser().get(f"/k/{tokens[0]}").text
    assert carried.get(f"/k/{tokens[0]}").request["PATH_INFO"] == ann.address  # a bookmark
    assert links_on(spectator_of(ann)) == []


def test_a_lost_device_takes_its_links_with_it_and_whoever_has_used_them_also_in_the_rematch():
    ann, ben = party(2)
    first = ben.address
    lost = second_device(ben)
    lost.get(first)
    (token,), recovery = links_on(lost), lost.post("/me/recovery").context["link"]
    finder = Browser().use(token)
    ann.do("stop")
    finder.do("rematch")
    assert has_seat(finder)
    assert "Your recovery link was one of them" in remove_other_device(ben)
    assert not has_seat(finder)
    assert not api_takes(token_in_rematch(token, finder.loaded.table.id), finder)
    assert "too old" in finder.post("/sign-in", {"code": recovery}).text
    (late := Browser().use(links_on(ben)[0])).do("rematch")
    assert (late.address, has_seat(late)) == (finder.address, True)
    assert finder.address in tables_of(ben)


def test_a_renewed_link_costs_no_standing_order_no_notes_and_no_earlier_holder_the_seat():
    ann, ben = party(2)
    seat = ben.loaded.seats[1]
    order = {"terms": {"type": "pass"}, "version": 0, "played": 0}
    StandingOrder.objects.create(seat=seat, token=seat.token, **order)
    notes = re.search(r'data-key="\w+"', str(ann.look(tab="notes")))[0]
    for token in seat.token, ann.loaded.seats[0].token:
        deputy = named("Dora")
        recovery = deputy.post("/me/recovery").context["link"]
        second_device(deputy).use(token)
        assert "recovery link was one" not in remove_other_device(deputy)
        assert not api_takes(token, ann)
        assert "too old" not in Browser().post("/sign-in", {"code": recovery}).text
    assert StandingOrder.objects.get().token == ben.loaded.seats[1].token
    assert "error" not in ann.move()
    assert notes in ann.get(f"{ann.address}?tab=notes").text


def test_a_link_outlives_the_only_device_of_its_only_holder():
    token = sit_down("salamanca").seats[0].token
    leave(Browser().use(token), "sign-out")
    assert has_seat(Browser().use(token))


def test_the_next_borrower_signs_the_last_one_out_who_is_warned_of_their_recovery_link():
    ann, ben = party(2)
    owner = (lent := named("Lena")).player
    lent.post("/sign-in", {"code": ann.post("/me/recovery").context["link"], "how": "borrow"})
    assert "may keep your recovery link" in lent.get("/me/").text
    lent.get(ann.address)
    token = links_on(lent)[0]
    lent.post("/sign-in", {"code": code_of(ben)})
    assert (lent.player, api_takes(token, ann)) == (ben.player, False)
    assert "may keep your recovery link" not in lent.get("/me/").text
    leave(lent, "sign-out")
    assert lent.player == owner


def test_a_name_is_checked_and_stays_text():
    ann = named("Ann")
    assert "needs a name" in ann.post("/me/name", {"name": "\u3164"}).text
    ann.post("/me/name", {"name": "<b>Ann</b>"})
    for address in "/", "/me/", f"/club/players/{ann.player.id}", "/club/enter":
        assert "&lt;b&gt;Ann" in (text := ann.get(address).text)
        assert "<b>" not in text


@pytest.mark.parametrize("sent", ["[]", '{"sound": 1}', '{"\\u0000": true}', "{"])
def test_only_switches_are_stored(sent):
    assert Browser().client.post("/me/switches", sent, "text/plain").status_code == 422


def test_the_download_has_my_own_and_no_secret():
    ann, ben = party(2, game="salamanca")
    ann.do("chat", text="mine")
    ben.do("chat", text="his")
    loaded, text = ann.loaded, ann.get("/me/download").text
    (table,) = json.loads(text)["tables"]
    assert [line["text"] for line in table["my_messages"]] == ["mine"]
    assert table["saved_game"] is None
    assert not re.search("[0-9a-f]{40}", text)
    ann.do("stop")
    (table,) = ann.get("/me/download").json()["tables"]
    assert table["saved_game"]["players"] == list(loaded.match.players)


def test_a_deleted_host_leaves_the_others_a_game_with_a_bot_and_a_host():
    ann, ben, _cleo = party()
    ann.do("chat", text="Goodbye")
    token = links_on(ann)[-1]
    new_table(ann, ["easy"])
    begin_a_lesson(ann)
    leave(ann, "delete")
    assert not api_takes(token, ben)
    assert ann.player is None
    assert (Table.objects.count(), Message.objects.count(), Player.objects.count()) == (1, 0, 2)
    assert [seat.kind for seat in ben.loaded.seats] == ["bot", "remote", "remote"]
    assert "error" not in ben.do("stop")


def test_the_heir_of_a_deleted_host_gets_no_seat_that_was_played_at_the_hosts_screen():
    new_table(ann := Browser(), ["open", "here"], game="salamanca")
    ben = join(Browser(), ann, "Ben")
    cleo = Browser().use(token := links_on(ann)[1])
    leave(ann, "delete")
    assert [len(links_on(one)) for one in (ben, cleo)] == [2, 1]
    assert links_on(cleo) != [token]


def test_a_deleted_player_keeps_no_link_to_a_finished_game_and_stalls_no_rematch():
    ann, ben = party(2)
    (token,) = links_on(ben)
    ann.do("stop")
    leave(ben, "delete")
    assert not api_takes(token, ann)
    ann.do("rematch")
    assert [seat.kind for seat in ann.loaded.seats] == ["here", "bot"]


def test_finished_games_stay_within_reach_beside_one_whose_seat_was_lost(monkeypatch):
    monkeypatch.setattr(home, "FINISHED_SHOWN", 1)
    ann, ben = party(2)
    ann.do("stop")
    ann.do("rematch")
    ann.do("seat", seat=1, to="easy")
    ann.do("stop")
    assert "Show all finished games" in ben.get("/").text
    assert ben.address in ben.get("/?finished").text


@pytest.mark.parametrize("who", [0, 1])
def test_a_link_opened_after_the_rematch_began_leads_to_my_seat_in_it(who):
    ann, ben = party(2)
    old = ann.loaded
    ann.do("stop")
    ben.do("rematch")
    late = Browser().use([old.table.host_token, old.seats[1].token][who])
    late.do("rematch")
    assert late.address == ben.address
    assert "only watching" not in late.page["regions"]["notices"]
    assert late.do("look")["myTurn"] == (who == 0)


def test_an_old_link_does_not_open_a_seat_that_has_changed_hands_in_the_rematch():
    ann, _ben = party(2)
    token = ann.loaded.seats[1].token
    ann.do("stop")
    ann.do("rematch")
    ann.do("seat", seat=1, to="open")
    join(Browser(), ann, "Dora")
    late = Browser().use(token)
    late.do("rematch")
    assert "only watching" in late.page["regions"]["notices"]


def test_a_full_tables_invitation_and_its_page_say_how_to_get_my_seat():
    ann, ben = party(2)
    phone, invitation = Browser(), f"/join/{ann.loaded.table.invitation}"
    for address in ann.address, invitation:
        assert f'href="/sign-in?next={address}"' in phone.get(address).text
    ann.do("stop")
    assert f'href="/sign-in?next={ann.address}"' in phone.get(ann.address).text
    phone.post(f"/sign-in?next={invitation}", {"code": code_of(ben)})
    assert phone.address == ann.address
    assert has_seat(phone)
