import re

import pytest

import spieltisch
from spieltisch.core.match import Match
from spieltisch.web.tables import seats
from spieltisch.web.tables.loading import forget_positions
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.opening import HERE, REMOTE, open_game
from tests.salamanca.test_secrets import MANY_SWAPS
from tests.web.tables import HOST, Browser, move_on, own_device, shared_screen, sit_down

pytestmark = pytest.mark.django_db
each_game = pytest.mark.parametrize("game", ["salamanca", "18chesapeake"])


def planning(browser, moves):
    """Gives the addresses of the game and of the plan."""
    game = browser.address
    browser.do("plan")
    for _move in range(moves):
        assert "error" not in browser.move()
    return game, browser.address


@each_game
def test_a_plan_moves_for_anyone_and_leaves_the_game_alone(game):
    browser = own_device(game, 2)
    game_address, plan = planning(browser, 6)
    assert Browser().get(plan).status_code == 404
    assert browser.get(f"{plan}download").status_code == 403
    browser.get(game_address)
    assert browser.page["state"]["version"] == 2


def test_a_plan_deals_the_unknown_afresh_and_keeps_my_hand():
    browser = own_device("salamanca")
    real = browser.loaded.match
    browser.do("plan")
    plan, seat = browser.loaded.match, real.to_act
    assert plan.view(seat).hand == real.view(seat).hand
    assert plan.state.pile != real.state.pile


def test_my_plan_waits_for_me_until_i_start_it_afresh():
    browser = shared_screen("18chesapeake")
    game, plan = planning(browser, 3)
    browser.get(game)
    browser.move()
    browser.do("plan")
    assert (browser.address, browser.page["state"]["version"]) == (plan, 3)
    assert "plan-behind" in browser.page["regions"]["banners"]
    assert "Drop the moves" in browser.do("plan_afresh")["confirm"]
    assert browser.loaded.table.version == 3
    assert "plan-behind" not in browser.do("plan_afresh", confirmed=True)["regions"]["banners"]
    assert (browser.address, browser.page["state"]["version"]) == (plan, 0)
    assert browser.loaded.match.to_act == 1


def test_planning_from_another_moment_asks_before_it_drops_a_plan():
    browser = own_device("18chesapeake", 3)
    game, _plan = planning(browser, 1)
    browser.get(f"{game}?at=1")
    assert "Drop it" in browser.do("plan")["confirm"]
    browser.do("plan", confirmed=True)
    assert (browser.page["state"]["version"], browser.loaded.match.to_act) == (0, 1)


def test_a_plan_outlives_an_undo_in_its_game_and_a_restart():
    screen = shared_screen("18chesapeake", 3)
    game, plan = planning(screen, 2)
    position = screen.loaded.match.snapshot()
    screen.get(game)
    screen.do("undo")
    forget_positions()
    screen.get(plan)
    assert screen.loaded.match.snapshot() == position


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
    assert holds_secrets(screen.move()["regions"])
    screen.get(game)
    screen.move()

    screen.get(plan)  # as the next player's Back does
    for regions in screen.page["regions"], screen.look(seat=first, at=None):
        assert not holds_secrets(regions)
        assert 'id="hand-over"' not in regions["controls"]
        assert "plays" not in regions["log"]
    assert "error" in screen.do("plan_afresh", confirmed=True)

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
        match = browser.loaded.match
        seat, shown = match.to_act, browser.page["regions"]["controls"]
        (money,) = re.findall(r'id="sal-money".*?<b>\+?(\d+)', shown)
        assert int(money) == match.scores[seat] - (0 if seat == mine else loaded.match.scores[seat])
        seen.add(seat)
        browser.move()
    move_on(browser.loaded, 1000)
    ended = browser.look(lines=100)
    assert "The game is over" in ended["prompt"]
    assert "standings" not in str(browser.look(tab="result"))
    assert " win" not in ended["log"]


def test_a_plan_of_the_first_release_keeps_its_deal_after_many_swaps():
    game, spectator = open_game(spieltisch.load(MANY_SWAPS), [REMOTE] * 3), Browser()
    spectator.get(f"{game.get_absolute_url()}?at=240")
    spectator.do("plan")
    game.plans.update(record={"version": 0, "played": 240, "seat": None, "seed": 3})
    forget_positions()
    hands = spectator.loaded.match.state.hands
    assert hands == ((4, 6, 7, 8, 9), (1, 2, 4, 9, 10), (1, 2, 3, 5, 7))
