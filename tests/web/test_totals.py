"""No way to a page or an answer shows another seat's money before the end (S6).

Each seat starts with an amount that nothing else on a page looks like. Plans are in
test_plans.py, and hands and the pile in hosting/test_secrets.py.
"""

import re

import pytest
from django.test import RequestFactory
from msgspec.structs import replace

from spieltisch.catalog import GAMES
from spieltisch.web.api.callers import caller_at
from spieltisch.web.tables import undo
from spieltisch.web.tables.opening import HERE, REMOTE
from tests.web.tables import Browser, at, move_on, sit_down

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _marked_money(monkeypatch):
    rules = GAMES["salamanca"].rules
    start = rules.start

    def rich(*arguments):
        state, events = start(*arguments)
        return replace(state, money=(7_770_000, 7_771_000, 7_772_000)), events

    monkeypatch.setattr(rules, "start", rich)


def seats_shown(texts):
    return {int(seat) for text in texts for seat in re.findall(r"\b7,?77(\d),?\d\d\d\b", str(text))}


def everything(browser, token=None, **look):
    yield browser.get(browser.address).text
    for tab in [
        *re.findall(r'data-open-tab="(\w+)"', browser.look(**look)["tabs"]),
        "result",
        "review",
    ]:
        yield browser.look(tab=tab, payments=True, lines=500, ended=True, **look)
    for played in range(0, browser.page["state"]["played"], 12):
        yield browser.look(at=played, **look)
    yield browser.look(at=None, **look)
    for name in "hint", "play_on", "undo":
        yield browser.do(name, seat=1, to="easy")
    for path in "review/rounds.csv", "review/pictures/3/best.svg":
        yield browser.client.get(browser.address + path).text
    yield browser.client.get("/").text
    if token is not None:
        request = RequestFactory().get("/", headers=token and {"Authorization": f"Bearer {token}"})
        yield caller_at(request, browser.loaded.table.id).position().text


def test_a_player_sees_only_their_own_and_a_spectator_none():
    loaded = move_on(sit_down("salamanca", hints=False), 60, prefer="sell")
    undo.undo(loaded, at(2), loaded.table.version)
    token, spectator = loaded.seats[0].token, Browser()
    spectator.get(loaded.table.get_absolute_url())
    assert seats_shown(everything(Browser().use(token), token)) == {0}
    assert seats_shown(everything(spectator, {})) == set()


def test_a_shared_screen_shows_only_that_of_whoever_holds_it():
    loaded = move_on(sit_down("salamanca", [HERE, HERE, REMOTE], hints=False), 30)
    while loaded.match.to_act != 0:
        loaded = move_on(loaded)
    screen = Browser().use(loaded.table.host_token)
    assert seats_shown([screen.look(seat=1), screen.look(seat=1, at=9)]) == set()
    assert seats_shown(everything(screen, seat=0)) == {0}


def test_everybody_sees_all_once_it_is_over():
    host = Browser().use(sit_down("salamanca").table.host_token)
    assert seats_shown([host.do("stop")]) == {0, 1, 2}
