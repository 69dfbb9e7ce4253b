from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import chromium
from tests.browser.person import Person
from tests.server import Server

expect.set_options(timeout=20_000)


# Playwright keeps an event loop running, under which Django refuses to use a database.
@pytest.fixture(scope="package")
def browser():
    with chromium(FONTCONFIG_FILE=str(Path(__file__).with_name("fonts.conf"))) as browser:
        yield browser


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser") / "data") as server:
        yield server


@pytest.fixture
def person(browser, server):
    """Makes a `Person`, with `phone`, `language` and `dark`; `at` is another server."""
    people = []

    def make(at=server, **device):
        people.append(Person(browser, at.url, **device))
        return people[-1]

    yield make
    faults = [fault for one in people for fault in one.faults]
    for one in people:
        one.context.close()
    assert faults == []
