"""A server with strict limits behind a TLS proxy, which the tests play by its headers."""

from contextlib import ExitStack

import pytest

from tests.hosting.remote import CSRF, ELSEWHERE, NAMES, Page, eventually, http, saved_game
from tests.server import Server

PUBLIC = "https://games.example"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    strict = {
        "SPIELTISCH_ADDRESS": "https://Games.example:443/",
        "SPIELTISCH_REQUESTS_PER_MINUTE": "40",
        "SPIELTISCH_TABLES_PER_HOUR": "10",
        "SPIELTISCH_CONNECTIONS_AT_ONCE": "3",
    }
    with Server(tmp_path_factory.mktemp("proxy") / "data", **strict) as server:
        yield server


@pytest.mark.parametrize("host", [{"Host": "games.example"}, {}], ids=["kept", "replaced"])
def test_commands_sockets_and_links_use_the_public_address(table, host):
    proxied = {"Origin": PUBLIC, "X-Forwarded-Proto": "https", **host}
    page = Page(table, 0)
    panel = page.do("look", {"tab": "table"}, proxied).json()["regions"]["overlay"]
    assert f"{PUBLIC}/k/{table.tokens[0]}" in panel
    assert "Secure" in page.request("GET", "/", proxied).headers["Set-Cookie"]
    with page.connect(PUBLIC) as page.socket:
        page.report()
        page.reaches(0)
    assert page.do("look", headers=proxied | {"Origin": ELSEWHERE}).status_code == 403


def test_one_address_over_the_request_rate_stops_nobody_else(server):
    def ask_from(address):
        return http.get(f"{server.url}/api/tables/x", headers={"X-Forwarded-For": address})

    answers = [ask_from("192.0.2.1") for _request in range(80)]
    refused = next(answer for answer in answers if answer.status_code == 429)
    assert {answer.status_code for answer in answers[:40]} == {404}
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
