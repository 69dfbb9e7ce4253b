"""Tricks at a server that knows no more of it than its registration."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import chromium
from tests.browser.person import Person
from tests.server import environment_with


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    command = [sys.executable, "-m", "tests.third_game.launcher", "serve", "--port", "0"]
    with subprocess.Popen(
        [*command, "--data", tmp_path_factory.mktemp("tricks") / "data"],
        cwd=Path(__file__).parents[2],
        env=environment_with({"SPIELTISCH_BOT_PACE": "0"}),
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            greeting = server.stdout.readline()
            yield greeting[greeting.index("http://127.0.0.1:") :].strip().rstrip("/")
        finally:
            server.terminate()


def call(address, body=None, token=None):
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = body and json.dumps(body).encode()
    with urlopen(Request(address, data, headers), timeout=40) as answer:
        return json.load(answer)


def points_won(record):
    """All cards are played, so the tricks are worth their sum."""
    return sum(action["card"] for action in record["actions"])


def test_it_is_played_to_its_end_over_the_api(url):
    seats = [{"name": "Ann"}, {"name": "Robo", "bot": "random"}]
    table = call(f"{url}/api/tables", {"game": "tricks", "seats": seats, "seed": 1})
    address, token = f"{url}/api/tables/{table['id']}", table["seats"][0]["token"]
    assert call(address)["view"]["hand"] == []

    now = call(f"{address}?wait=30", token=token)
    wrong = {"version": now["version"], "action": {"type": "play", "card": 10}}
    with pytest.raises(HTTPError) as refusal:
        call(f"{address}/actions", wrong, token)
    with refusal.value as answer:
        assert (answer.code, json.load(answer)["rule"]) == (422, "T1")

    for _trick in range(3):
        if not now["is_over"]:  # the table may play a last card itself
            move = {"version": now["version"], "action": now["legal_actions"][0]}
            call(f"{address}/actions", move, token)
            now = call(f"{address}?wait=30", token=token)
    record = call(f"{address}/record")
    assert now["is_over"] and len(record["actions"]) == 6
    assert sum(now["view"]["points"]) == points_won(record)


def test_it_is_played_to_its_end_in_a_browser(url):
    with chromium() as browser:
        ann = Person(browser, url)
        for address, words in ("/", "Take tricks with"), ("/rules/tricks/", "three secret cards"):
            ann.page.goto(address)
            expect(ann.find("body")).to_contain_text(words)
        ann.new_table("tricks", {"Ann": "here", "Robo": "random"}, 1, {"lowest_wins": True})
        for _trick in range(3):
            ann.find("#hand button, #standings").first.wait_for()
            if ann.find("#hand button").count():
                ann.click("#hand button")
        result = ann.find("#standings")
        result.wait_for()

        table = ann.page.url.split("?")[0].rstrip("/").rpartition("/")[2]
        view = call(f"{url}/api/tables/{table}")["view"]
        assert view["options"] == {"lowest_wins": True} and view["hand_sizes"] == [0, 0]
        for name, points in zip(view["players"], view["points"], strict=True):
            expect(result.locator("tr", has_text=name)).to_contain_text(f"{points} points")
        assert ann.faults == []
