"""Tables and browsers for tests that need no real browser."""

import json

from django.test import Client

import spieltisch
from spieltisch.web.middleware import BROWSER_COOKIE
from spieltisch.web.tables import moves
from spieltisch.web.tables.models import new_token
from spieltisch.web.tables.opening import HERE, REMOTE, open_table
from spieltisch.web.tables.progress import By
from spieltisch.web.tables.sitting import Visitor, load

NAMES = ["Ann", "Ben", "Cleo", "Dan", "Eve", "Finn"]
HOST = Visitor(is_host=True)


def at(*seats):
    return Visitor(frozenset(seats))


def sit_down(game, occupants=(REMOTE, REMOTE, REMOTE), **fields):
    match = spieltisch.new(game, NAMES[: len(occupants)], seed=1)
    return load(open_table(match, occupants, **fields).id)


def move_on(sitting, count=1, prefer=""):
    """Whoever is to act makes the first legal move, of the type preferred if there is one."""
    for _move in range(count):
        if (seat := sitting.match.to_act) is None:
            break
        by = By.PERSON if sitting.seats[seat].is_person else By.BOT
        action = max(sitting.match.legal_actions(), key=lambda a: _is_preferred(a, prefer))
        sitting = moves.play(sitting, at(seat), sitting.table.version, action, by)
    return sitting


def _is_preferred(action, prefer):
    """Only what has been claimed can be sold."""
    if prefer == "sell" and getattr(action, "claim", False):
        return True
    return action.__struct_config__.tag == prefer


class Browser:
    """Keeps a page's outlook and version between commands, as the page's script does."""

    def __init__(self, language="en"):
        self.client = Client(headers={"Accept-Language": language})
        self.client.cookies[BROWSER_COOKIE] = new_token()
        self.address, self.page = None, {}

    def get(self, address):
        return self._follow(self.client.get(address, follow=True))

    def post(self, address, data=None):
        return self._follow(self.client.post(address, data, follow=True))

    def _follow(self, response):
        if response.request["PATH_INFO"].startswith("/t/") and "page" in (response.context or ()):
            self.address = response.request["PATH_INFO"]
            self.page = response.context["page"] | {"regions": response.context["regions"]}
        return response

    def use(self, token):
        self.get(f"/k/{token}")
        return self

    def do(self, name, look=None, **sent):
        order = {
            "outlook": self.page["outlook"] | (look or {}),
            "sent": {"version": self.page["version"], **sent},
        }
        address = f"{self.address}do/{name}"
        answer = self.client.post(address, json.dumps(order), "text/plain").json()
        if "regions" in answer:
            self.page = answer
        if "go" in answer:
            self.get(answer["go"])
        return answer

    def look(self, **changes):
        return self.do("look", changes)["regions"]

    @property
    def sitting(self):
        return load(self.address.split("/")[2])

    def move(self):
        return self.do("move", action=self.sitting.match.legal_actions()[0].as_dict(), sure=True)


def shared_screen(game, played=0):
    return Browser().use(move_on(sit_down(game, [HERE] * 3), played).table.host_token)


def own_device(game, played=0):
    sitting = move_on(sit_down(game), played)
    return Browser().use(sitting.seats[sitting.match.to_act].token)


def spectator_of(browser):
    spectator = Browser()
    spectator.get(browser.address)
    return spectator
