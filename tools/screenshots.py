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


def bots_play(game: str, part: float, until: Callable[[Any], bool]) -> spieltisch.Match:
    """That part of a game, and on to the first action that suits `until`."""
    match = spieltisch.new(game, ["Ann", "Ben", "Cleo", "Dan"], seed=3)
    bot = spieltisch.bot("normal", seed=1)
    while not match.is_over:
        match.play(bot.choose(match.view(match.to_act)))
    actions = match.actions
    later = range(int(part * len(actions)), len(actions))
    return match.at(next(played for played in later if until(actions[played])))


def shoot(person: Person, match: spieltisch.Match, name: str) -> None:
    person.open_game(match)
    if person.find("#hand-over").count():
        person.click("#hand-over")
    person.page.mouse.move(0, 0)
    person.page.screenshot(path=FOLDER / f"{name}.png")


def main() -> None:
    railways = bots_play("18chesapeake", 0.75, lambda a: isinstance(a, Run) and bool(a.routes))
    estates = bots_play("salamanca", 0.6, lambda action: isinstance(action, Lay))
    with TemporaryDirectory() as data, Server(Path(data, "data")) as server, chromium() as browser:
        laptop = Person(browser, server.url)
        shoot(laptop, railways, "18chesapeake")
        shoot(laptop, estates, "salamanca")
        shoot(Person(browser, server.url, phone=True, language="de", dark=True), estates, "phone")


if __name__ == "__main__":
    main()
