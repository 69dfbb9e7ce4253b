"""Forms, sockets, scripts, limits and logs."""

import json
import re
import socket
from contextlib import suppress

import pytest
from websockets import ConnectionClosed, InvalidStatus

from spieltisch.core.files import MOST_BYTES
from spieltisch.web.common import limits
from tests.hosting.remote import CSRF, ELSEWHERE, PATIENCE, Page, http, saved_game, sql


def upload(page, content):
    files = {"file": ("game.json", content)}
    return page.request("POST", "/open", data={"csrfmiddlewaretoken": CSRF}, files=files)


def close_code(page):
    with pytest.raises(ConnectionClosed) as closed:
        page.until(lambda shown: False)
    return closed.value.rcvd.code


@pytest.mark.parametrize("path", ["/new/salamanca/", "/open", "/language", "/join/x", "/learn/x/y"])
def test_a_form_needs_its_csrf_token(table, path):
    assert Page(table, 0).request("POST", path).status_code == 403


def test_a_command_needs_the_csrf_token_and_our_origin(server, table):
    page = Page(table, 0)
    for headers in ({"X-CSRFToken": ""}, {"X-CSRFToken": "y" * 32}, {"Origin": ELSEWHERE}):
        answer = page.do("chat", text="forged", headers=headers)
        assert (answer.status_code, "expired" in answer.json()["message"]) == (403, True)
    page.do("chat", text="mine", headers={"Origin": server.url})
    assert [line["text"] for line in table.call("GET", "/chat", 0).json()] == ["mine"]


def test_the_api_takes_no_cookie_for_a_token(table):
    seat, move = table.next_move()
    answer = Page(table, seat).request("POST", f"/api/tables/{table.id}/actions", json=move)
    assert answer.status_code == 403


def test_the_api_is_closed_to_pages_of_other_sites(server):
    def open_from(origin):
        body = json.dumps({"game": "salamanca", "seats": [{"name": "Ann"}, {"name": "Ben"}]})
        headers = {"Origin": origin, "Content-Type": "text/plain"}
        return http.post(f"{server.url}/api/tables", content=body, headers=headers)

    for origin in ELSEWHERE, "http://127.0.0.1", "null", "":
        answer = open_from(origin)
        assert (answer.status_code, "other sites" in answer.json()["message"]) == (403, True)
    assert open_from(server.url).status_code == 201


def test_a_host_that_no_link_can_be_made_of_is_named_and_opens_no_table(server):
    body = {"game": "salamanca", "seats": [{"name": "Ann"}, {"name": "Ben"}]}
    before = sql(server.file, "SELECT id FROM tables_table")
    answer = http.post(f"{server.url}/api/tables", json=body, headers={"Host": "game_server"})
    assert (answer.status_code, "SPIELTISCH_ADDRESS" in answer.json()["message"]) == (400, True)
    assert sql(server.file, "SELECT id FROM tables_table") == before


@pytest.mark.parametrize("origin", [ELSEWHERE, "http://127.0.0.1", "null", None])
def test_a_socket_opens_only_for_our_own_pages(table, origin):
    with pytest.raises(InvalidStatus, match="403"), Page(table, 0).connect(origin):
        pass


def test_every_page_forbids_inline_script_and_has_none(table):
    page = Page(table, 0)
    for path in ("/", page.path, "/new/18chesapeake/", "/rules/salamanca/", "/api/docs", "/none"):
        answer = page.request("GET", path)
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'self';" in policy
        assert "unsafe" not in policy
        for script in re.findall("<script[^>]*>", answer.text):
            assert 'src="/static/' in script or 'type="application/json"' in script


def test_a_request_that_is_too_large_is_refused_with_or_without_a_length(table):
    big = b" " * (256 * 1024 + 1)
    for content in (big, iter([big, big])):
        answer = table.call("POST", "/actions", 0, content=content)
        assert answer.status_code == 413
        assert answer.json() == {"message": "The request is larger than 256 KB."}
    assert "256 KB" in Page(table, 0).do("chat", text="x" * 300_000).json()["message"]


def test_endless_headers_are_cut_off(server):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(b"GET /health HTTP/1.1\r\nHost: here\r\nEndless: " + b"x" * 70_000)
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_an_upload_may_be_as_large_as_a_game_file(table):
    page = Page(table)
    assert upload(page, saved_game().ljust(MOST_BYTES)).status_code == 302
    answer = upload(page, saved_game().ljust(2 * MOST_BYTES))
    assert (answer.status_code, "larger than 5 MB" in answer.text) == (413, True)


@pytest.mark.parametrize(
    ("message", "code"),
    [("{", 1003), (b"x", 1003), ("x" * (limits.MOST_SOCKET_BYTES + 1), 1009)],
    ids=["broken", "binary", "large"],
)
def test_a_socket_closes_on_a_message_that_no_page_sends(table, message, code):
    with Page(table) as page:
        page.socket.send(message)
        assert close_code(page) == code


def test_a_socket_closes_on_a_flood(table):
    with Page(table) as page:
        with suppress(ConnectionClosed):
            for _message in range(limits.SOCKET_MESSAGES_PER_MINUTE * 3 // 2):
                page.socket.send('{"revision": 0, "busy": true}')
        assert close_code(page) == 1008


def test_an_allowance_comes_back_evenly_and_is_kept_by_address(monkeypatch):
    now = 0
    monkeypatch.setattr(limits.time, "monotonic", lambda: now)
    allowance = limits.Allowance(2, 8)
    assert [allowance.take("a") for _request in range(3)] == [0, 0, 4]
    assert allowance.take("b") == 0
    now = 4
    assert [allowance.take("a") for _request in range(2)] == [0, 4]
    now = 1000
    assert [allowance.take("a") for _request in range(3)] == [0, 0, 4]


def test_the_log_tells_of_tables_but_holds_no_token_and_no_whole_id(server, table):
    Page(table, "host").request("POST", f"/k/{table.tokens[0]}")
    log = server.log.read_text()
    assert f"table {table.id[:6]} opened" in log
    assert "/k/[token]" in log
    assert not re.search("[0-9a-f]{32}", log)
