"""Tables and browsers for tests that need no real browser."""

import json
from unittest.mock import patch

from django.test import Client
from django.test.signals import template_rendered

import spieltisch
from spieltisch.web.common.browsers import BROWSER_COOKIE
from spieltisch.web.pages.html import TEMPLATES
from spieltisch.web.players.identity import player_at
from spieltisch.web.tables import loading, moves
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.loading import load
from spieltisch.web.tables.models import new_token
from spieltisch.web.tables.opening import HERE, REMOTE, open_game
from spieltisch.web.tables.rows import By
from tests.server import painted

NAMES = ["Ann", "Ben", "Cleo", "Dan", "Eve", "Finn"]
HOST = Access(is_host=True)


def at(*seats):
    return Access(frozenset(seats))


def sit_down(game, occupants=(REMOTE, REMOTE, REMOTE), **fields):
    match = spieltisch.new(game, NAMES[: len(occupants)], seed=1)
    return load(open_game(match, occupants, **fields).id)


def move_on(loaded, count=1, prefer=""):
    """Whoever is to act makes the first legal move, of the type preferred if there is one."""
    for _move in range(count):
        if (seat := loaded.match.to_act) is None:
            break
        by = By.PERSON if loaded.seats[seat].is_person else By.BOT
        action = max(loaded.match.legal_actions(), key=lambda a: _is_preferred(a, prefer))
        loaded = moves.play(loaded, at(seat), loaded.table.version, action, by)
    return loaded


def _is_preferred(action, prefer):
    """Only what has been claimed can be sold."""
    if prefer == "sell" and getattr(action, "claim", False):
        return True
    return action.__struct_config__.tag == prefer


def contexts_noted():
    """Gives a response its `context`, as Django's own templates do."""
    render = TEMPLATES.render

    def noting(template, /, **context):
        template_rendered.send(None, template=template, context=context)
        return render(template, **context)

    return patch.object(TEMPLATES, "render", noting)


class Browser:
    """Keeps a page's state and regions between commands, as the page's script does."""

    def __init__(self, language="en"):
        self.client = Client(headers={"Accept-Language": language})
        self.client.cookies[BROWSER_COOKIE] = new_token()
        self.address, self.page = None, {}

    def get(self, address):
        with contexts_noted():
            return self._follow(self.client.get(address, follow=True))

    def post(self, address, data=None):
        with contexts_noted():
            return self._follow(self.client.post(address, data, follow=True))

    def _follow(self, response):
        if response.request["PATH_INFO"].startswith("/t/") and "page" in (response.context or ()):
            self.address = response.request["PATH_INFO"]
            self.page = response.context["page"] | {
                "regions": {name: str(html) for name, html in response.context["regions"].items()}
            }
        return response

    def use(self, token):
        self.get(f"/k/{token}")
        return self

    def do(self, name, /, look=None, **payload):
        order = {
            "state": self.page["state"] | (look or {}),
            "payload": {"version": self.page["state"]["version"], **payload},
        }
        address = f"{self.address}do/{name}"
        answer = self.client.post(address, json.dumps(order), "text/plain").json()
        if "regions" in answer:
            self.page = answer = painted(self.page, answer)
        if "go" in answer:
            self.get(answer["go"])
        return answer

    def look(self, **changes):
        return self.do("look", changes)["regions"]

    @property
    def loaded(self):
        return load(self.address.split("/")[2])

    @property
    def player(self):
        return player_at(self.client.cookies[BROWSER_COOKIE].value)

    def move(self):
        return self.do(
            "move", action=self.loaded.match.legal_actions()[0].as_dict(), warnings=False
        )


def shared_screen(game, played=0):
    return Browser().use(move_on(sit_down(game, [HERE] * 3), played).table.host_token)


def own_device(game, played=0):
    loaded = move_on(sit_down(game), played)
    return Browser().use(loaded.seats[loaded.match.to_act].token)


def spectator_of(browser):
    spectator = Browser()
    spectator.get(browser.address)
    return spectator


def new_table(host, occupants, game="18chesapeake", name="Ann", **fields):
    """By the form, with the host in the first seat."""
    sent = {f"occupant_{seat}": "here" for seat in range(len(NAMES))}
    sent |= {f"occupant_{seat}": occupant for seat, occupant in enumerate(occupants, 1)}
    sent |= spieltisch.new(game, NAMES[:3]).options.as_dict()
    return host.post(f"/new/{game}/", sent | {"seats": len(occupants) + 1, "name_0": name} | fields)


def join(guest, host, name):
    guest.post(f"/join/{host.loaded.table.invitation}", {"name": name, "seats_held": 0})
    host.look()
    return guest


def party(count=3, **fields):
    """Players at devices of their own, at a table that has started. In an auction, Ann is first."""
    new_table(host := Browser(), ["open"] * (count - 1), **fields)
    everyone = [host, *(join(Browser(), host, name) for name in NAMES[1:count])]
    for one in everyone:
        one.look()
    return everyone


def forget_positions():
    """As a restart does."""
    loading._cache.clear()
