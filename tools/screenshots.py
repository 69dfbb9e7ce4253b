"""Take the pictures in docs/screenshots anew: python -m tools.screenshots"""

from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spieltisch
from spieltisch.chesapeake.actions import BuyShare, LayTile, Run
from spieltisch.salamanca.actions import Lay, PlayCard
from spieltisch.web.screens.chesapeake.pointers import selectors
from tests.browser.chromium import chromium
from tests.browser.person import Person
from tests.server import Server

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "screenshots"
PHONE = {"width": 390, "height": 720}
SHELF = """<body style="display: flex; gap: 16px; width: max-content; margin: 0">
<style>img { border: 7px solid #26292a; border-radius: 26px }</style>"""


def bots_play(game: str) -> spieltisch.Match:
    match = spieltisch.new(game, ["Ann", "Ben", "Cleo", "Dan"], seed=3)
    bot = spieltisch.bot("normal", seed=1)
    while not match.is_over:
        match.play(bot.choose(match.view(match.to_act)))
    return match


def moment(match: spieltisch.Match, part: float, suits: Callable[[Any], bool]) -> int:
    """After that part of the game, the first action that suits."""
    actions = match.actions
    return next(n for n in range(int(part * len(actions)), len(actions)) if suits(actions[n]))


def shoot(person: Person, match: spieltisch.Match, played: int, *choose: str) -> bytes:
    """With the first of those controls pressed that is there."""
    person.open_game(match.at(played))
    for control in ("#hand-over",), choose:
        if found := person.first_of(*control):
            person.click(found)
    person.page.mouse.move(0, 0)
    person.page.locator("#tip").wait_for(state="hidden")
    picture: bytes = person.page.screenshot()
    return picture


def side_by_side(person: Person, pictures: list[bytes]) -> bytes:
    images = (f'<img src="data:image/png;base64,{b64encode(one).decode()}">' for one in pictures)
    person.page.goto("about:blank")
    person.page.set_viewport_size({"width": 2000, "height": 800})
    person.page.set_content(f"<!doctype html>{SHELF}{''.join(images)}")
    picture: bytes = person.find("body").screenshot(omit_background=True)
    return picture


def main() -> None:
    railways, estates = bots_play("18chesapeake"), bots_play("salamanca")
    run = moment(railways, 0.75, lambda action: isinstance(action, Run) and bool(action.routes))
    track = moment(railways, 0.45, lambda action: isinstance(action, LayTile))
    share = moment(railways, 0.5, lambda action: isinstance(action, BuyShare))
    lay = moment(estates, 0.6, lambda action: isinstance(action, Lay))
    card = moment(estates, 0.75, lambda action: isinstance(action, PlayCard))
    with TemporaryDirectory() as data, Server(Path(data, "data")) as server, chromium() as browser:
        laptop = Person(browser, server.url)
        light = Person(browser, server.url, phone=True)
        dark = Person(browser, server.url, phone=True, language="de", dark=True)
        for phone in (light, dark):
            phone.page.set_viewport_size(PHONE)
        (FOLDER / "18chesapeake.png").write_bytes(shoot(laptop, railways, run))
        (FOLDER / "salamanca.png").write_bytes(shoot(laptop, estates, card))
        phones = [
            shoot(light, estates, card),
            shoot(dark, estates, lay),
            shoot(light, railways, track, *selectors(railways.actions[track])[1:]),
            shoot(dark, railways, share, *selectors(railways.actions[share])[1:]),
        ]
        (FOLDER / "phone.png").write_bytes(side_by_side(laptop, phones))


if __name__ == "__main__":
    main()
