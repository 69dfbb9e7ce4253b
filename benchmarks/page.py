"""A late page of 18Chesapeake in Chromium, from a click to the updated screen."""

from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import spieltisch
from tests.browser.chromium import chromium
from tests.browser.person import Person
from tests.browser.railroading import follow
from tests.server import Server
from tests.shared import SHARED

LAST_ACTIONS = 120
TARGET_MS = 100

# A task queued from the animation frame runs once that frame has been drawn.
STOPWATCH = """() => {
    window.times = [];
    let clicked;
    addEventListener("click", (event) => (clicked = event.timeStamp), true);
    document.addEventListener("table:painted", () => {
        const start = clicked;
        requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - start)));
    });
}"""


def click_times(person: Person, match: spieltisch.Match) -> list[float]:
    """Play the end of the game, and time every click that the server answers."""

    def click(selector: str) -> None:
        person.press(selector)
        person.page.wait_for_timeout(200)  # or the test driver's own queries would be timed too
        person.settle()

    played = len(match.actions)
    person.open_game(match.at(played - LAST_ACTIONS))
    person.page.evaluate(STOPWATCH)
    follow(person, match, played - 1, click)
    return person.page.evaluate("times")


def rows() -> list[tuple[str, str, str, str, bool]]:
    games = map(spieltisch.load, sorted((SHARED / "chesapeake/games/real").glob("*.json")))
    longest = max(games, key=lambda match: len(match.actions))
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as server,
        chromium() as browser,
    ):
        times = click_times(Person(browser, server.url), longest)
    slow = quantiles(times, n=20)[-1]
    measured = f"{slow:.0f} ms (median {median(times):.0f} ms, {len(times)} clicks)"
    target = f"{TARGET_MS} ms at the 95th percentile"
    return [("A late 18Chesapeake page, click to screen", "", target, measured, slow <= TARGET_MS)]
