from collections import defaultdict
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import chromium
from tests.browser.person import Person
from tests.forked import ForkedServer
from tests.hosting.remote import sql

expect.set_options(timeout=20_000)

# Nothing comes due in the hour that this leaves.
ALERTS = {
    "SPIELTISCH_ALERT_EMAIL": "mailto://127.0.0.1?from=t@example.org&to={email}",
    "SPIELTISCH_ALERTS_AFTER": "3600",
}
# Drawing and the network stay in the browser's own process, which saves it much talking.
THRIFTY = (
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
)


class Site(ForkedServer):
    static_seconds = 3600  # asking after each of some 35 files is a third of loading a page


# Playwright keeps an event loop running, under which Django refuses to use a database.
@pytest.fixture(scope="package")
def browser():
    with chromium(*THRIFTY, FONTCONFIG_FILE=str(Path(__file__).with_name("fonts.conf"))) as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("browser") / "data", **ALERTS) as server:
        yield server


@pytest.fixture(scope="package")
def idle(browser):
    """People between tests, by their device. A used browser loads a page in half the time."""
    return defaultdict(list)


@pytest.fixture
def person(browser, server, idle):
    """Makes a `Person`, with `phone`, `language` and `dark`; `at` is another server."""
    people, logged = [], len(server.log.read_text())

    def make(at=server, phone=False, language="en", dark=False):
        alike = idle[at.url, phone, language]
        one = alike.pop() if alike else Person(browser, at.url, phone, language).unpainted()
        one.page.emulate_media(color_scheme="dark" if dark else "light")
        people.append((one, alike))
        return one

    yield make
    faults = [fault for one, _alike in people for fault in one.faults]
    for one, alike in reversed(people):
        one.forget_everything()
        alike.append(one)
    # A review that nobody reads any more would go on for minutes.
    sql(server.file, "UPDATE review_analysis SET failed = true WHERE done < wanted")
    assert faults == []
    assert "Traceback" not in server.log.read_text()[logged:]
