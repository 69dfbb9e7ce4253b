"""The analysis board: its tree, its secrets, and sharing it."""

import re

import pytest
from markupsafe import escape

import spieltisch
from spieltisch.core.match import Match
from spieltisch.web.pages.table.state import Client, PageState
from spieltisch.web.plans import boards, tree
from spieltisch.web.plans.models import Notes
from spieltisch.web.plans.position import Position
from spieltisch.web.players.models import Player
from spieltisch.web.tables import moves, seats
from spieltisch.web.tables.changes import append
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.opening import HERE, REMOTE, open_game
from spieltisch.web.tables.rows import Undone
from tests.salamanca.test_secrets import MANY_SWAPS
from tests.web.reviews import salamanca, sit_at, stopped
from tests.web.tables import (
    HOST,
    Browser,
    forget_positions,
    move_on,
    own_device,
    shared_screen,
    sit_down,
)

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("slices")]
each_game = pytest.mark.parametrize("game", ["salamanca", "18chesapeake"])


def shown(browser):
    """The position on the board, with all its secrets."""
    board, state = browser.loaded, browser.page["state"]
    cookie = browser.client.cookies["spieltisch_browser"].value
    client = Client(cookie, "", frozenset([board.table.host_token]))
    return Position(board, client, PageState(**state)).match


def try_move(browser, which=0):
    return browser.do("move", action=shown(browser).legal_actions()[which].as_dict())


def place(browser):
    state = browser.page["state"]
    return state["line"], state["played"] if state["at"] is None else state["at"]


def planning(browser, count):
    """Gives the addresses of the game and of the plan."""
    game = browser.address
    browser.do("plan")
    for _move in range(count):
        assert "error" not in try_move(browser)
    return game, browser.address


def on_a_finished_game(actions=4):
    browser = sit_at(stopped(move_on(sit_down("18chesapeake"), actions).match.copy()))
    browser.do("plan")
    return browser


def kept(browser):
    return boards.tree_of(browser.loaded)


@each_game
def test_a_plan_moves_for_anyone_and_leaves_the_game_alone(game):
    browser = own_device(game, 2)
    game_address, plan = planning(browser, 6)
    assert len(kept(browser).variations[0].moves) == 6
    assert Browser().get(plan).status_code == 404
    assert browser.get(f"{plan}download").status_code == 403
    assert "over" in browser.do("share", yes=True)["error"]
    browser.get(game_address)
    assert browser.page["state"]["version"] == 2


def test_a_plan_deals_the_unknown_afresh_and_keeps_my_hand():
    browser = own_device("salamanca", 20)
    real = browser.loaded.match
    browser.do("plan")
    for at in None, 3, 20:
        browser.look(at=at)
        plan, then = shown(browser), real if at is None else real.at(at)
        assert plan.view(real.to_act) == then.view(real.to_act)
        assert {step.state.pile for step in plan.steps}.isdisjoint(s.state.pile for s in real.steps)


def test_my_plan_waits_for_me_until_i_start_it_afresh():
    browser = shared_screen("18chesapeake")
    game, plan = planning(browser, 3)
    browser.get(game)
    browser.do("plan")
    assert (browser.address, place(browser)) == (plan, (1, 3))
    browser.get(game)
    browser.move()
    browser.do("plan")
    assert (browser.address, place(browser)) == (plan, (0, 1))
    assert "plan-behind" in browser.look(line=1, at=None)["banners"]
    assert "Delete all" in browser.do("plan_afresh")["confirm"]
    assert kept(browser).variations
    browser.do("plan_afresh", confirmed=True)
    assert (kept(browser).variations, place(browser)) == ([], (0, 0))


def test_variations_branch_and_a_known_move_is_followed():
    browser = on_a_finished_game()
    try_move(browser)
    assert (place(browser), kept(browser).variations) == ((0, 1), [])
    for which in 1, 0, 0:
        try_move(browser, which)
    first = shown(browser).snapshot()
    browser.look(at=2)
    try_move(browser, 1)
    assert place(browser) == (2, 3)
    assert [(v.parent, v.start, v.end) for v in kept(browser).variations] == [(0, 1, 4), (1, 2, 3)]
    browser.look(at=1)
    assert place(browser) == (0, 1)
    for which in 1, 0, 0:
        try_move(browser, which)
    assert (shown(browser).snapshot(), len(kept(browser).variations)) == (first, 2)
    listed = browser.look(tab="lines")["overlay"]
    assert re.findall(r'id="ply-([\d-]+)"', listed) == ["1-2", "2-3", "1-3", "1-4"]


def test_taking_back_asks_before_it_loses_a_comment_or_a_branch():
    browser = on_a_finished_game()
    for which in 1, 0:
        try_move(browser, which)
    browser.do("comment", text="Here")
    assert "comment" in browser.do("undo")["confirm"]
    browser.do("undo", confirmed=True)
    assert (place(browser), kept(browser).comments) == ((1, 1), [])
    try_move(browser)
    browser.look(at=1)
    try_move(browser, 1)
    browser.do("comment", text="There")
    browser.do("drop_line", line=1, confirmed=True)
    assert (place(browser), kept(browser).variations, kept(browser).comments) == ((0, 0), [], [])


def test_a_move_for_a_position_that_the_game_has_left_is_refused():
    browser = own_device("18chesapeake")
    game = browser.loaded
    browser.do("plan")
    move_on(game)
    assert "changed" in browser.do("move", action={"type": "pass"})["error"]
    assert kept(browser).variations == []


def test_comments_stay_text_and_can_be_changed():
    browser, text = on_a_finished_game(), "<script>x</script>\n& “so” \x00"
    browser.do("comment", text="First")
    regions = browser.do("comment", {"tab": "lines"}, text=text)["regions"]
    for html in regions["banners"], regions["overlay"]:
        assert str(escape(text[:-2])) in html
        assert "<script" not in html
    assert [comment.text for comment in kept(browser).comments] == [text[:-2]]
    assert [each["comments"] for each in boards.download(Player.objects.get())] == [[text[:-2]]]
    assert "comment-here" not in browser.look(at=1)["banners"]
    browser.do("comment", {"at": 0}, text=" ")
    assert kept(browser).comments == []


def test_each_limit_is_stated_and_nothing_is_lost_at_it(monkeypatch):
    browser = on_a_finished_game()
    assert "1,000 characters" in browser.do("comment", text="x" * 1001)["error"]
    assert "100 variations with 1,000 moves in all, and 200" in browser.look(tab="lines")["overlay"]
    for name in "MOST_VARIATIONS", "MOST_COMMENTS":
        monkeypatch.setattr(tree, name, 1)
    monkeypatch.setattr(tree, "MOST_MOVES", 2)
    browser.do("comment", text="x" * 1000)
    for which in 1, 0:
        try_move(browser, which)
    before = kept(browser)
    assert "at most 2 moves" in try_move(browser)["error"]
    assert "at most 1 comments" in browser.do("comment", text="More")["error"]
    browser.look(at=0)
    assert "at most 1 variations" in try_move(browser, 2)["error"]
    assert kept(browser) == before


def test_a_shared_board_can_be_read_and_copied_but_not_changed():
    ann, ben = on_a_finished_game(), Browser()
    try_move(ann, 1)
    ann.do("comment", text="Try this")
    assert ben.get(ann.address).status_code == 404
    assert ann.address in ann.do("share", {"tab": "lines"}, yes=True)["regions"]["overlay"]
    before, action = kept(ann), shown(ann).legal_actions()[0].as_dict()

    for _visit in range(2):
        assert "Try this" in ben.get(f"{ann.address}?line=1").text
        for name in "comment", "undo", "drop_line", "plan_afresh", "share", "delete":
            assert "error" in ben.do(name, text="Mine", line=1, yes=False, confirmed=True), name
        assert "Copy it" in ben.do("move", action=action)["confirm"]
        ben.do("move", action=action, confirmed=True)
        assert (ben.address != ann.address, place(ben)) == (True, (1, 1))
        assert (kept(ben).variations, kept(ben).comments) == (before.variations, before.comments)
    ben.do("comment", text="Mine")
    assert kept(ann) == before
    ann.do("share", yes=False)
    assert ben.get(ann.address).status_code == 404


def test_reopening_a_game_ends_the_sharing_and_hides_what_was_tried_on_the_real_deal():
    game = moves.play(move_on(sit_down("salamanca"), 4), HOST, 4, {"type": "end_game"})
    ann = Browser().use(game.seats[0].token)
    ann.do("plan", at=1)
    try_move(ann, -1)
    ann.do("comment", text="Ben holds a 9")
    ann.do("share", yes=True)
    append(game, None, Undone(4, "", reopens=True))
    assert Browser().get(ann.address).status_code == 404
    assert "holds a 9" not in str(ann.look(tab="lines"))
    assert place(ann)[0] == 0
    assert shown(ann).state.pile != game.match.state.pile


def test_a_board_goes_with_its_game():
    browser = shared_screen("18chesapeake")
    game, _plan = planning(browser, 1)
    browser.get(game)
    browser.do("delete")
    assert (Table.objects.count(), Notes.objects.count()) == (0, 0)


def test_a_plan_outlives_an_undo_in_its_game_and_a_restart():
    screen = shared_screen("18chesapeake", 3)
    game, plan = planning(screen, 2)
    position = shown(screen).snapshot()
    screen.get(game)
    screen.do("undo")
    forget_positions()
    screen.get(f"{plan}?line=1")
    assert shown(screen).snapshot() == position
    assert "taken back" in screen.look(tab="lines")["overlay"]


def test_pressing_plan_again_and_again_keeps_one_table_and_replays_nothing(monkeypatch):
    browser = own_device("18chesapeake", 30)
    game, advance, replayed = browser.address, Match.advance, []
    monkeypatch.setattr(Match, "advance", lambda *a, **k: replayed.append(1) or advance(*a, **k))
    plans = set()
    for _press in range(3):
        browser.get(game)
        browser.do("plan")
        plans.add(browser.address)
    assert (len(plans), Table.objects.count(), replayed) == (1, 2, [])


def holds_secrets(regions):
    return "sal-money" in regions["controls"]


def test_a_hand_over_guards_a_plan_at_a_shared_screen():
    screen = shared_screen("salamanca")
    first = screen.loaded.match.to_act
    screen.look(seat=first)
    game, plan = planning(screen, 0)
    assert not holds_secrets(screen.page["regions"])
    assert holds_secrets(screen.look(seat=first))
    assert holds_secrets(try_move(screen)["regions"])
    screen.do("comment", text="My secret")
    screen.get(game)
    screen.do("move", {"seat": first}, action=screen.loaded.match.legal_actions()[-1].as_dict())

    screen.get(f"{plan}?line=1")  # as the next player's Back does
    for regions in screen.page["regions"], screen.look(seat=first, at=None, tab="lines"):
        assert not holds_secrets(regions)
        assert 'id="hand-over"' not in regions["controls"]
        assert not re.search("My secret|ply-", str(regions))
    for name in "plan_afresh", "comment", "consult":
        assert "error" in screen.do(name, text="", confirmed=True)

    screen.get(game)
    screen.look(seat=screen.loaded.match.to_act)
    screen.do("plan")
    assert screen.address != plan


def test_a_plan_closes_when_its_seat_leaves_the_screen():
    game = sit_down("salamanca", [HERE, HERE, REMOTE])
    game = move_on(game, int(game.match.to_act == 2))
    screen, first = Browser().use(game.table.host_token), game.match.to_act
    screen.look(seat=first)
    _game, plan = planning(screen, 0)
    seats.hand_seat(game, HOST, first, REMOTE)
    screen.get(plan)
    assert not holds_secrets(screen.look(seat=first))


@pytest.mark.parametrize("is_seated", [True, False])
def test_a_plan_shows_only_what_the_others_gain_in_it(is_seated):
    loaded = sit_down("salamanca")
    while not all(loaded.match.scores):
        loaded = move_on(loaded, prefer="sell")
    mine, browser = loaded.match.to_act if is_seated else None, Browser()
    browser.get(f"/k/{loaded.seats[mine].token}" if is_seated else f"/t/{loaded.table.id}/")
    browser.do("plan")
    seen = set()
    while seen != {0, 1, 2}:
        match = shown(browser)
        seat, controls = match.to_act, browser.page["regions"]["controls"]
        (money,) = re.findall(r'id="sal-money".*?<b>\+?(\d+)', controls)
        assert int(money) == match.scores[seat] - (0 if seat == mine else loaded.match.scores[seat])
        seen.add(seat)
        try_move(browser)
    match = shown(browser).copy()
    with boards.changing(browser.loaded) as stored:
        while not match.is_over:
            match.play(match.legal_actions()[0])
            played = len(match.actions)
            stored.variations[0].moves.append(boards.ply_of(match, played - 1, played))
    ended = browser.look(lines=100)
    assert "The game is over" in ended["prompt"]
    assert "standings" not in str(browser.look(tab="result"))
    assert " win" not in ended["log"]


def test_a_finished_games_board_has_the_real_deal():
    match = stopped(salamanca(8))
    browser = sit_at(match)
    browser.do("plan", at=5)
    assert shown(browser).state == match.at(5).state


def test_a_plan_of_the_first_release_keeps_its_moves_and_its_deal_after_many_swaps():
    game, spectator = open_game(spieltisch.load(MANY_SWAPS), [REMOTE] * 3), Browser()
    spectator.get(f"{game.get_absolute_url()}?at=218")
    spectator.do("plan")
    game.plans.update(record={"version": 0, "played": 218, "seat": None, "seed": 3})
    forget_positions()
    hands = spectator.loaded.match.state.hands
    assert hands == ((4, 6, 7, 8, 9), (1, 2, 4, 9, 10), (1, 2, 3, 5, 7))
    as_rows = move_on(spectator.loaded, 2).match
    spectator.look(line=1, at=None)
    assert shown(spectator).state == as_rows.state
