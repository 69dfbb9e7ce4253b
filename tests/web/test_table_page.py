import re
from datetime import timedelta

import pytest
from django.utils import timezone

import spieltisch
from spieltisch.web.tables import moves, seats
from spieltisch.web.tables.models import Row, Table
from spieltisch.web.tables.opening import HERE, OPEN, REMOTE, open_game
from spieltisch.web.tables.rows import By
from tests.web.tables import (
    HOST,
    Browser,
    at,
    forget_positions,
    move_on,
    own_device,
    shared_screen,
    sit_down,
    spectator_of,
)

pytestmark = pytest.mark.django_db
each_game = pytest.mark.parametrize("game", ["salamanca", "18chesapeake"])


def test_no_secret_is_in_the_page_until_the_next_player_confirms():
    screen = shared_screen("salamanca")
    public = ("board", "beside", "log")
    for _turn in range(2):
        seat, watched = screen.loaded.match.to_act, spectator_of(screen).look()
        covered = screen.look()
        assert 'id="hand-over"' in covered["controls"]
        assert [covered[part] for part in public] == [watched[part] for part in public]
        assert 'id="hand-over"' in screen.look(seat=(seat + 1) % 3)["controls"]
        assert "data-move" in screen.look(seat=seat)["controls"]
        screen.move()


def test_claiming_a_seat_that_is_not_mine_shows_nothing_more():
    browser = own_device("salamanca")
    other = (browser.loaded.match.to_act + 1) % 3
    assert browser.look(seat=other)["controls"] == browser.look(seat=None)["controls"]


def test_a_game_without_secrets_needs_no_hand_over():
    assert shared_screen("18chesapeake").page["deciding"]


@each_game
def test_a_moment_has_an_address_and_takes_no_move(game):
    browser = own_device(game, 20)
    browser.get(f"{browser.address}?at=3")
    assert (browser.page["state"]["at"], browser.page["deciding"]) == (3, False)
    assert "History</strong> 3 of" in browser.page["regions"]["moment"]
    assert "data-move" not in str(browser.page["regions"])
    browser.get(f"{browser.address}?at=99999")
    assert browser.page["deciding"]
    assert browser.get(f"{browser.address}?at=-1").status_code == 404


@each_game
def test_the_arrows_of_the_history_lead_to_the_ends_of_moves(game):
    browser = own_device(game, 60)
    ends = [0, *(move.end for move in browser.loaded.history.moves)]
    for played in range(ends[-1] + 1):
        update = browser.do("look", {"at": played})
        arrows = [update[way] for way in ("earlier", "later") if update[way] is not None]
        assert update["regions"]["tools"].count("data-step-to") == len(arrows)
        earlier, later = [end for end in ends if end < played], [e for e in ends if e > played]
        assert arrows == earlier[-1:] + later[:1]


def test_the_log_keeps_an_undo_between_the_moves():
    screen = shared_screen("18chesapeake", 2)
    screen.do("undo")
    log = screen.move()["regions"]["log"]
    assert re.findall(r'id="line-(1-0|note-3|2-0)"', log) == ["1-0", "note-3", "2-0"]


def test_earlier_lines_and_payments_come_when_asked_for():
    screen = shared_screen("18chesapeake", 80)
    assert 'id="line-1-0"' not in screen.look()["log"]
    assert 'class="payment"' not in screen.look(lines=1000)["log"]
    assert re.search(r'id="line-1-0".*Ann</bdi> → .*\$20', screen.look(payments=True)["log"])


@each_game
def test_a_reason_stands_only_beside_the_move_that_it_is_for(game):
    loaded, bot = sit_down(game, [HERE] * 3), spieltisch.bot("easy", seed=1)
    for _move in range(90):
        action = bot.choose(loaded.match.view(loaded.match.to_act))
        reason = {"en": action.as_dict()["type"]}
        loaded = moves.play(loaded, at(0, 1, 2), loaded.table.version, action, By.BOT, reason)
    log = Browser().use(loaded.table.host_token).look(lines=1000)["log"]
    reasons = re.findall(r'>([^<]*)</a> <button [^>]*data-tip="(\w+)"', log)
    assert len(reasons) > 40
    for line, kind in reasons:
        assert kind != "done"
        assert kind != "pass" or "passes" in line


def test_since_my_last_turn_names_what_the_others_did():
    browser = own_device("18chesapeake", 3)
    assert "<bdi>" not in browser.look()["missed"]
    missed = browser.look(missed=True)["missed"]
    assert "Since your last turn: 2 moves" in missed
    assert re.findall("<bdi>(.*?)</bdi>", missed) == ["Ben", "Cleo"]


def test_a_draft_ends_with_its_position():
    screen = shared_screen("18chesapeake")
    screen.look(draft="private=CV")
    assert screen.page["state"]["draft"] == "private=CV"
    assert screen.move()["state"]["draft"] == ""


@each_game
def test_a_hint_is_the_judges_best_move_private_and_in_the_log(game):
    browser = own_device(game)
    name = browser.loaded.match.players[browser.loaded.match.to_act]
    assert "follow-hint" in browser.do("hint")["regions"]["requests"]
    browser.do("hint")
    match, hint = browser.loaded.match, Row.objects.get().data
    best = spieltisch.analyse(match.view(match.to_act)).candidates[0]
    assert (hint["action"], hint["reason"]["en"]) == (best.action.as_dict(), " ".join(best.reasons))
    watched = spectator_of(browser).look()
    assert f"{name} takes a hint" in watched["log"]
    assert watched["requests"].strip() == ""
    assert "follow-hint" not in browser.move()["regions"]["requests"]


def test_the_host_switches_hints_off():
    screen = shared_screen("18chesapeake")
    assert 'id="hint"' not in screen.do("hints", yes=False)["regions"]["shortcuts"]
    assert screen.do("hint")["error"] == "The host has switched hints off."


def test_playing_on_waits_until_no_secret_is_left():
    screen = shared_screen("salamanca", 9)
    assert "waits for the end" in screen.do("play_on", {"at": 4}, seat=1, to="easy")["error"]
    screen.do("stop")
    screen.do("play_on", {"at": 4}, seat=1, to="easy")
    assert [seat.kind for seat in screen.loaded.seats] == ["bot", "here", "bot"]
    assert screen.loaded.history.played == 4


@each_game
def test_the_end_brings_up_the_result_once(game):
    screen = shared_screen(game, 30)
    result = screen.do("stop")["regions"]["overlay"]
    assert result.count("<polyline") == 3
    assert 'id="standings"' in result
    assert screen.look(tab="board")["overlay"].strip() == ""


@each_game
def test_markup_in_a_name_stays_text_on_every_tab(game):
    match = spieltisch.new(game, ["<script>alert(1)</script>", '"><img src=x>', "{0} %s"], seed=1)
    screen = Browser().use(open_game(match, [HERE, REMOTE, HERE]).host_token)
    move_on(screen.loaded, 30)
    for command in ("look", "stop"):
        tabs = screen.do(command)["regions"]["tabs"]
        for tab in re.findall(r'data-open-tab="(.*?)"', tabs):
            page = str(screen.look(tab=tab, payments=True))
            assert "&lt;script&gt;" in page
            assert "<script" not in page
            assert "<img src=x" not in page
    assert "<img src=x" not in screen.get("/").text


@pytest.mark.parametrize(
    "body", ["", "[]", "[" * 100_000, '{"state": {"at": -1}, "payload": {}}', b"\xff"], ids=range(5)
)
def test_a_garbled_request_gets_a_sentence(body):
    screen = shared_screen("18chesapeake")
    answer = screen.client.post(f"{screen.address}do/move", body, "text/plain").json()
    assert "did not understand" in answer["error"]


def test_a_stored_game_that_no_longer_replays_opens_at_its_last_good_move():
    loaded = sit_down("18chesapeake", [HERE] * 3)
    actions = [{"type": "pass"}, {"type": "bid", "private": "CV", "price": 1}, {"type": "pass"}]
    for version, action in enumerate(actions, start=1):
        data = {"actions": [action], "by": "person"}
        Row.objects.create(table=loaded.table, version=version, kind="move", seat=0, data=data)
    Table.objects.update(version=3)
    screen = Browser().use(loaded.table.host_token)
    assert "(rule C7)" in screen.page["regions"]["banners"]
    assert screen.page["state"]["played"] == 1
    assert "kept as it is" in screen.move()["error"]
    assert Row.objects.count() == 3


def test_in_history_the_log_ends_at_the_moment_shown():
    log = shared_screen("18chesapeake", 12).look(at=4)["log"]
    assert re.findall(r'id="line-(\d+)-\d+" class="[^"]*shown', log)[0] == "4"
    assert max(map(int, re.findall(r'id="line-(\d+)-', log))) == 4


def test_playing_on_offers_my_seat_names_its_origin_and_has_no_undo_past_its_start():
    loaded = move_on(sit_down("18chesapeake"), 6)
    ben = Browser().use(loaded.seats[1].token)
    offer = ben.look(at=3)["controls"]
    assert re.findall(r'<label>You play <select name="seat">.*?value="(\d)" selected', offer) == [
        "1"
    ]
    assert "<label>against <select" in offer
    ben.do("play_on", seat=1, to="easy")
    assert "Played on from another game" in ben.page["regions"]["deal"]
    assert ben.do("undo")["error"] == "There is nothing to undo."


def test_a_line_keeps_the_name_of_whoever_made_the_move():
    loaded = seats.hand_seat(move_on(sit_down("18chesapeake"), 2), HOST, 1, REMOTE, "Dora")
    ann = Browser().use(move_on(loaded, 3).seats[0].token)
    log = ann.look()["log"]
    assert re.findall(r'id="line-[25]-0".*?">(\w+) ', log) == ["Ben", "Dora"]
    assert "Ben" in ann.look(at=1)["prompt"]


def test_my_tables_tells_the_host_to_fill_an_open_seat():
    loaded = seats.hand_seat(sit_down("18chesapeake"), HOST, 0, OPEN)
    assert "Fill the seat of Ann" in Browser().use(loaded.table.host_token).get("/").text
    guest = Browser().use(loaded.seats[1].token).get("/").text
    assert "Waiting for players" in guest
    assert "Waiting for Ann" not in guest


def test_a_bot_that_is_seated_before_the_start_gets_a_bots_name():
    host = Browser()
    host.post("/new/salamanca/", form(seats=2, occupant_1="open"))
    host.do("seat", seat=1, to="normal")
    assert host.loaded.match.players == ("Player 1", "Robo")


def form(**fields):
    page = Browser().get("/new/salamanca/").context["form"]
    usual = {name: field.initial for name, field in page.fields.items() if field.initial}
    return usual | fields


def test_names_at_a_new_table_can_be_seen_and_told_apart():
    host = Browser()
    for names, problem in [(("ann", "Ann"), "Two players"), (("\u3164", "Ann"), "needs a name")]:
        page = host.post("/new/salamanca/", form(seats=2, name_0=names[0], name_1=names[1]))
        assert problem in page.text
    host.post("/new/salamanca/", form(seats=2, name_1="player 1"))
    assert host.loaded.match.players == ("Player 2", "player 1")


def test_a_stored_table_with_names_that_are_alike_still_hands_its_seats_over():
    match = spieltisch.new("salamanca", ["ann", "Ann"], seed=1)
    host = Browser().use(open_game(match, [HERE, HERE]).host_token)
    assert "error" not in host.do("seat", seat=1, to="easy")


def test_a_clock_that_is_set_back_gives_no_negative_time():
    loaded = sit_down("18chesapeake")
    Table.objects.update(created=timezone.now() + timedelta(hours=2))
    forget_positions()
    ann = Browser().use(loaded.seats[0].token)
    assert ann.page["seconds"] == ann.move()["seconds"] == [0, 0, 0]
    Table.objects.update(changed=timezone.now() + timedelta(hours=2))
    assert "1 second ago" in ann.get("/").text


def test_the_table_tab_gives_an_options_value_and_not_the_forms_help():
    host = Browser()
    host.post("/new/salamanca/", form(income_count="per_estate"))
    panel = host.look(tab="table")["overlay"]
    assert "<strong>Income is paid:</strong> for each estate" in panel
    assert "Whether" not in panel


@each_game
def test_the_choice_of_rules_is_not_folded_away(game):
    unfolded = Browser().get(f"/new/{game}/").text.partition("<details")[0]
    assert "As summarised" in unfolded
    assert "As published" in unfolded
    assert ("takes the published rules" in unfolded) == (game == "18chesapeake")
