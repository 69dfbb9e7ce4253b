"""Short cuts to where a test of players begins, and what it checks on every page."""

import json
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

import spieltisch
from tests.browser.person import MOST_SEATS
from tests.hosting.clock import ask
from tests.hosting.remote import CSRF, Table, command

WITH_AXE = ("me", "links", "club", "enter", "door")


def send(person, address, **fields):
    """A form, without loading a page. Gives the address to which it leads."""
    cookies = {each["name"]: each["value"] for each in person.context.cookies()}
    if "spieltisch_csrf" not in cookies:
        person.context.add_cookies([{"name": "spieltisch_csrf", "value": CSRF, "url": person.url}])
    fields["csrfmiddlewaretoken"] = cookies.get("spieltisch_csrf", CSRF)
    answer = person.context.request.post(address, form=fields, max_redirects=0)
    assert answer.status == 302, answer.text()
    return answer.headers["location"]


def do(person, table, name):
    """A command, without loading the table's page."""
    [csrf] = [each["value"] for each in person.context.cookies() if "csrf" in each["name"]]
    order = {"state": {}, "payload": {"version": 0}}
    answer = person.context.request.post(
        f"{table}do/{name}", data=order, headers={"X-CSRFToken": csrf}
    )
    assert "error" not in answer.json()
    return answer.json()


def open_table(host, name, guests=1, **terms):
    """Of 18Chesapeake, in whose auction the host is first."""
    fields = spieltisch.new("18chesapeake", ["A", "B"]).options.as_dict() | terms
    fields |= {f"occupant_{seat}": "open" if seat else "here" for seat in range(MOST_SEATS)}
    return send(host, "/new/18chesapeake/", seats=guests + 1, name_0=name, **fields)


def id_of(table):
    return table.rstrip("/").rpartition("/")[2]


def invitation_to(site, table):
    [(token,)] = ask(site, "SELECT invitation FROM tables_table WHERE id = %s", id_of(table))
    return f"/join/{token}"


def seat_at(site, table, guest, name):
    send(guest, invitation_to(site, table), name=name, seats_held=0)


def skip_to_the_last_move(site, table, names):
    """Of a game of Salamanca that has had none. Gives a call that makes it, for a tie."""

    def move():
        action, version = match.steps[-1].action.as_dict(), host.seen_by(0)["version"]
        end = host.post("/actions", 0, version=version, action=action).raise_for_status().json()
        assert (end["is_over"], end["view"]["scores"]) == (True, [0, 0])

    games = (_played_out(names, seed) for seed in count())
    match = next(game for game in games if game.steps[-1].seat == 0)
    change = "record = %s, to_act = 0, restored = %s, revision = revision + 1"
    statement = f"UPDATE tables_table SET {change} WHERE id = %s RETURNING host_token"
    record = json.dumps(match.at(len(match.steps) - 2).record())
    [(token,)] = ask(site, statement, record, site.clock.now(), id_of(table))
    host = Table(site, id_of(table), {0: token})
    return move


def _played_out(names, seed):
    match = spieltisch.new("salamanca", names, seed=seed)
    while not match.is_over:
        match.play(match.legal_actions()[0])
    return match


def operator(site, *arguments):
    data = () if "DATABASE_URL" in site.environment else ("--data", site.data)
    result = command(*arguments, *data, **site.environment)
    assert result.returncode == 0, result.stderr
    assert "://" not in result.stdout or result.stdout.startswith(f"{site.url}/")
    return result.stdout.strip()


@contextmanager
def proxy_without_server(port):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(502)

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield
        finally:
            proxy.shutdown()


def submit(person, selector):
    with person.page.expect_navigation():
        person.press(selector)


def check_page(person, name, site):
    if "DATABASE_URL" not in site.environment:  # it looks the same
        assert not person.scrolls_sideways()
        assert name not in WITH_AXE or person.serious_violations() == []
        if folder := os.environ.get("SCREENSHOTS"):
            person.page.screenshot(path=Path(folder, f"players-{name}.png"), full_page=True)
