"""A served table from outside: through the API, as a page, and from the command line."""

import json
import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import httpx
from websockets.sync.client import connect

import spieltisch
from tests import forked
from tests.server import painted

PATIENCE = 60
CSRF = "x" * 32
BEAT = {"beat": True}
ELSEWHERE = "https://elsewhere.example"
NAMES = ["Ann", "Ben", "Cleo", "Dan"]

http = httpx.Client(timeout=PATIENCE, trust_env=False, limits=httpx.Limits(max_connections=None))


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def all_at_once(calls):
    gate = Barrier(len(calls))

    def run(call):
        gate.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def command(*arguments, **environment):
    return forked.run(list(map(str, arguments)), environment, PATIENCE)


def sql(file, statement, *values):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement, values).fetchall()


def error_of(result):
    """The one line with which a command refused."""
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


def saved_game():
    return json.dumps(spieltisch.new("salamanca", NAMES, seed=1).record()).encode()


def running_first(folder, code):
    """The environment in which every Python process begins with that code."""
    (folder / "sitecustomize.py").write_text(code)
    return {
        "PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    }


class Table:
    """`who` is a seat, "host", or None for a spectator."""

    def __init__(self, server, table_id, tokens):
        self.server, self.id, self.tokens = server, table_id, tokens

    @classmethod
    def open(cls, server, game="salamanca", bots=(None, None, None), **fields):
        seats = [{"name": name, "bot": bot} for name, bot in zip(NAMES, bots, strict=False)]
        body = {"game": game, "seats": seats, "seed": 1, **fields}
        answer = http.post(f"{server.url}/api/tables", json=body).raise_for_status().json()
        tokens = dict(enumerate(seat["token"] for seat in answer["seats"]))
        return cls(server, answer["id"], tokens | {"host": answer["host_token"]})

    def at(self, server):
        return Table(server, self.id, self.tokens)

    def call(self, method, path="", who=None, **request):
        headers = {} if who is None else {"Authorization": f"Bearer {self.tokens[who]}"}
        url = f"{self.server.url}/api/tables/{self.id}{path}"
        return http.request(method, url, headers=headers, **request)

    def post(self, path, who, **body):
        return self.call("POST", path, who, json=body)

    def seen_by(self, who=None, **waiting):
        return self.call("GET", "", who, params=waiting).raise_for_status().json()

    def next_move(self):
        """The seat to act, and the body of its first legal move."""
        seat = self.seen_by()["to_act"]
        position = self.seen_by(seat)
        return seat, {"version": position["version"], "action": position["legal_actions"][0]}

    def move(self, count=1):
        for _move in range(count):
            seat, move = self.next_move()
            position = self.post("/actions", seat, **move).raise_for_status().json()
        return position


class Page:
    """A browser at a table, without the browser."""

    def __init__(self, table, who=None, language="en"):
        self.url, self.path, self.language = table.server.url, f"/t/{table.id}/", language
        self.cookies = {"spieltisch_csrf": CSRF}
        self.shown = {"revision": -1, "version": -1, "state": {}, "regions": {}, "present": []}
        self.request("GET", "/new/salamanca/" if who is None else f"/k/{table.tokens[who]}")

    @property
    def cookie(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}

    def request(self, method, path, headers=None, **request):
        headers = self.cookie | {"Accept-Language": self.language} | (headers or {})
        answer = http.request(method, self.url + path, headers=headers, **request)
        self.cookies |= answer.cookies
        http.cookies.clear()
        return answer

    def send(self, path, **fields):
        """A form. Gives the text of the page to which it leads."""
        answer = self.request("POST", path, data=fields | {"csrfmiddlewaretoken": CSRF})
        while answer.is_redirect:
            answer = self.request("GET", answer.headers["Location"])
        return answer.text

    def do(self, name, look=None, headers=None, at=None, **sent):
        order = {"state": look or {}, "payload": {"version": self.shown["version"], **sent}}
        headers = {"X-CSRFToken": CSRF} | (headers or {})
        return self.request("POST", f"{at or self.path}do/{name}", headers, json=order)

    def connect(self, origin):
        address = f"{self.url.replace('http', 'ws')}{self.path}socket"
        return connect(address, origin=origin, additional_headers=self.cookie, proxy=None)

    def __enter__(self):
        self.socket = self.connect(self.url).__enter__()
        self.report()
        self.until(lambda shown: shown["version"] >= 0)
        return self

    def __exit__(self, *_exception):
        self.socket.close()

    def report(self):
        report = {name: self.shown[name] for name in ("revision", "state")}
        self.socket.send(json.dumps(report | {"language": self.language}))

    def receive(self):
        deadline, message = time.monotonic() + PATIENCE, BEAT
        while message == BEAT:  # they come by the clock
            message = json.loads(self.socket.recv(deadline - time.monotonic()))
        if update := message.get("update"):
            self.shown = painted(self.shown, update) | {"version": update["state"]["version"]}
        self.shown |= {name: message[name] for name in ("present", "gone") if name in message}
        return message

    def until(self, condition):
        while not condition(self.shown):
            self.receive()

    def reaches(self, version):
        self.until(lambda shown: shown["version"] >= version)
        assert self.shown["version"] == version
