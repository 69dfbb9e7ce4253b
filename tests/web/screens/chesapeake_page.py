"""18Chesapeake's screen without a browser."""

import html
import json
import re
from functools import cached_property, lru_cache

from django.http import QueryDict
from markupsafe import Markup

from spieltisch.core.match import read_action
from spieltisch.web.screens.base import Scene
from spieltisch.web.screens.chesapeake.screen import SCREEN


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", str(markup))).split())


@lru_cache(maxsize=1000)  # most hexes stay as they are from page to page
def attributes(tag):
    return {name: html.unescape(value) for name, value in re.findall(r' ([\w-]+)="([^"]*)"', tag)}


class Page:
    def __init__(self, match, draft="", deciding=True):
        self.match = match
        self.scene = Scene(match.view(match.to_act), deciding, QueryDict(draft))
        self.drawing = SCREEN.draw(self.scene)
        self.controls = str(Markup(self.drawing.controls))
        self.holdings = str(Markup(self.drawing.panels[0].draw()))
        self.html = self.controls + self.holdings + str(Markup(self.drawing.board))

    @cached_property
    def elements(self):
        tags = re.findall("<[^/][^>]*>", self.html)
        return [attributes(tag) for tag in tags if ' id="' in tag or ' data-draft="' in tag]

    def __getitem__(self, name):
        return next(element for element in self.elements if element.get("id") == name)

    def button(self, name):
        """What it says."""
        return words(re.search(f'<button[^>]* id="{name}".*?</button>', self.html, re.DOTALL)[0])

    def panel(self, key):
        return words(Markup(next(p for p in self.drawing.panels if p.key == key).draw()))

    def after(self, name):
        """The page after a click on that control."""
        return Page(self.match, self[name]["data-draft"])

    def drafts(self):
        live = [element for element in self.elements if "aria-disabled" not in element]
        return [element["data-draft"] for element in live if "data-draft" in element]

    def moves(self):
        """Of a price field, the lowest and the highest price."""
        for element in self.elements:
            if "data-move" not in element:
                continue
            form = json.loads(element["data-move"])
            if not element["id"].endswith("-form"):
                yield read_action(self.match.rules, form)
            elif "aria-disabled" not in self[button := element["id"].removesuffix("-form")]:
                for end in ("min", "max"):
                    price = int(self[f"{button}-price"][end])
                    yield read_action(self.match.rules, form | {"price": price})
