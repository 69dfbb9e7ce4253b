"""A server with strict limits behind a proxy: nginx as documented, or one played by its headers."""

import re
import socket
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from spieltisch.core.files import MOST_BYTES
from tests.hosting.programs import nginx
from tests.hosting.remote import CSRF, ELSEWHERE, NAMES, Page, Table, eventually, http, saved_game
from tests.server import Server

PUBLIC = "https://games.example"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    strict = {
        "SPIELTISCH_ADDRESS": "https://Games.example:443/",
        "SPIELTISCH_REQUESTS_PER_MINUTE": "60",
        "SPIELTISCH_TABLES_PER_HOUR": "10",
        "SPIELTISCH_CONNECTIONS_AT_ONCE": "3",
    }
    with Server(tmp_path_factory.mktemp("proxy") / "data", **strict) as server:
        yield server


@pytest.mark.parametrize(
    "host", [{"Host": "games.example"}, {}, {"Host": "upstream"}, {"Host": "game_server"}], ids=str
)
def test_commands_sockets_and_links_use_the_public_address(table, host):
    proxied = {"Origin": PUBLIC, "X-Forwarded-Proto": "https", **host}
    proxied["X-Forwarded-For"] = "192.0.2.4"
    page = Page(table, 0)
    panel = page.do("look", {"tab": "table"}, proxied).json()["regions"]["overlay"]
    assert f"{PUBLIC}{page.path}" in panel
    assert f"{PUBLIC}/k/{table.tokens[0]}" in page.request("GET", f"{page.path}links", proxied).text
    assert "Secure" in page.request("GET", "/", proxied).headers["Set-Cookie"]
    with page.connect(PUBLIC) as page.socket:
        page.report()
        page.reaches(0)
    assert page.do("look", headers=proxied | {"Origin": ELSEWHERE}).status_code == 403


def documented_block(upstream):
    docs = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
    (block,) = re.findall(r"```nginx\n(.*?)```", docs, re.DOTALL)
    assert "proxy_pass http://127.0.0.1:8000;" in block
    return block.replace("127.0.0.1:8000", upstream)


def logs_in(folder):
    return (folder / "error.log").read_text() + (folder / "access.log").read_text()


def test_the_documented_block_serves_links_sockets_and_uploads(server, tmp_path):
    with nginx(tmp_path, ("game_server", server.port), documented_block("game_server")) as url:
        seats = [{"name": name} for name in NAMES]
        opened = http.post(f"{url}/api/tables", json={"game": "salamanca", "seats": seats}).json()
        token = opened["seats"][0]["token"]
        assert opened["seats"][0]["url"] == f"{PUBLIC}/k/{token}"
        with Page(Table(SimpleNamespace(url=url), opened["id"], {0: token}), 0) as page:
            answer = page.do("look", {"tab": "table"}, {"Origin": url})
            assert f"{PUBLIC}{page.path}" in answer.json()["regions"]["overlay"]
        files = {"file": ("game.json", saved_game().ljust(MOST_BYTES))}
        assert page.request("POST", "/open", {"X-CSRFToken": CSRF}, files=files).status_code == 302
    assert not re.search("[0-9a-f]{32}", logs_in(tmp_path))


def test_the_documented_block_logs_no_token_while_the_server_is_down(tmp_path):
    link = "/k/" + "a" * 40
    with socket.socket() as down:
        down.bind(("127.0.0.1", 0))
        with nginx(tmp_path, ("games", down.getsockname()[1]), documented_block("games")) as url:
            assert http.get(url + link).status_code == 502
            assert http.get(f"{url}/favicon.ico", headers={"Referer": url + link}).is_error
            assert http.get(url + link, headers={"Cookie": "x" * 9000}).status_code == 400
    assert link not in logs_in(tmp_path)


def test_one_address_over_the_request_rate_stops_nobody_else(server):
    def ask_from(address):
        return http.get(f"{server.url}/api/tables/x", headers={"X-Forwarded-For": address})

    answers = [ask_from("192.0.2.1") for _request in range(120)]
    refused = next(answer for answer in answers if answer.status_code == 429)
    assert {answer.status_code for answer in answers[:60]} == {404}
    assert "Too many requests" in refused.json()["message"]
    assert int(refused.headers["Retry-After"]) >= 1
    assert ask_from("192.0.2.2").status_code == 404


def test_every_way_to_a_new_table_counts(table):
    page, guest = Page(table, 0), {"X-Forwarded-For": "192.0.2.3", "X-CSRFToken": CSRF}
    assert all("go" in page.do("plan", headers=guest).json() for _plan in range(10))
    assert "Too many tables" in page.do("plan", headers=guest).json()["error"]
    seats = [{"name": name} for name in NAMES]
    for path, body in {
        "/api/tables": {"json": {"game": "salamanca", "seats": seats}},
        "/open": {"files": {"file": ("game.json", saved_game())}},
    }.items():
        assert page.request("POST", path, guest, **body).status_code == 429


def test_open_sockets_count_until_they_close(table):
    with ExitStack() as sockets:
        for page in [Page(table) for _page in range(3)]:
            sockets.enter_context(page)
        assert table.call("GET").status_code == 429
    eventually(lambda: table.call("GET").status_code == 200)
