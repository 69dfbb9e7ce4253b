"""Take the pictures in docs/screenshots anew: python -m tools.screenshots"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spieltisch
from spieltisch.chesapeake.actions import Run
from spieltisch.salamanca.actions import Lay
from tests.browser.chromium import chromium
from tests.browser.person import Person
from tests.server import Server

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "screenshots"


def bots_play(game: str, at_least: int, until: Callable[[Any], bool]) -> spieltisch.Match:
    """Up to the first decision, after that many actions, whose first choice suits `until`."""
    match = spieltisch.new(game, ["Ann", "Ben", "Cleo", "Dan"], seed=3)
    bot = spieltisch.bot("normal", seed=1)
    while len(match.actions) < at_least or not until(match.legal_actions()[0]):
        match.play(bot.choose(match.view(match.to_act)))
    return match


def shoot(person: Person, match: spieltisch.Match, name: str) -> None:
    person.open_game(match)
    if person.find("#hand-over").count():
        person.click("#hand-over")
    person.page.mouse.move(0, 0)
    person.page.screenshot(path=FOLDER / f"{name}.png")


def main() -> None:
    railways = bots_play("18chesapeake", 380, lambda a: isinstance(a, Run) and len(a.routes) > 1)
    estates = bots_play("salamanca", 130, lambda action: isinstance(action, Lay))
    with TemporaryDirectory() as data, Server(Path(data, "data")) as server, chromium() as browser:
        laptop = Person(browser, server.url)
        shoot(laptop, railways, "18chesapeake")
        shoot(laptop, estates, "salamanca")
        shoot(Person(browser, server.url, phone=True, language="de", dark=True), estates, "phone")


if __name__ == "__main__":
    main()
