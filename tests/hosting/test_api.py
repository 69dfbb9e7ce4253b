import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil
import pytest

import spieltisch
from spieltisch.catalog import replay_of
from tests.hosting.remote import NAMES, PATIENCE, Page, Table, all_at_once, http
from tests.server import environment_with

ANN_AND_ROBO = [{"name": "Ann"}, {"name": "Robo", "bot": "normal"}]


def refusal(answer):
    assert answer.json()["message"]
    return answer.status_code


def test_a_new_table_gives_links_for_people_and_none_for_bots(server):
    answer = http.post(
        f"{server.url}/api/tables", json={"game": "salamanca", "seats": ANN_AND_ROBO}
    )
    opened = answer.json()
    ann, robo = opened["seats"]
    assert (answer.status_code, list(opened)) == (201, ["id", "url", "host_token", "seats"])
    assert robo == {"name": "Robo", "token": None, "url": None}
    assert re.fullmatch("[0-9a-f]{40}", ann["token"])
    assert server.url + http.get(ann["url"]).headers["Location"] == opened["url"]
    assert Table(server, opened["id"], {}).seen_by()["deal_chosen"] is False


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "no game"),
        ({"seats": [{"name": "Ann"}]}, "2 to 5 players"),
        ({"seats": [{"name": "Ann"}, {"name": "Ann"}]}, "Two players"),
        ({"seats": [{"name": "Ann"}, {"name": "x" * 61}]}, "60 characters"),
        ({"seats": [{"name": "Ann"}, {"name": "Robo", "bot": "os:system"}]}, "no bot"),
        ({"seats": [{"name": "Ann"}, {"bot": "easy"}]}, "seats.1.name"),
        ({"options": {"fast": True}}, "no option"),
        ({"seed": "1"}, "seed"),
        ({"sede": 1}, "sede"),
        ({"seats": [0] * 50_000}, "at most 20 items"),
        (dict.fromkeys(map(str, range(10_000)), 0), "over 20 fields"),
    ],
)
def test_a_table_that_cannot_start_is_refused_with_the_cause(server, change, cause):
    body = {"game": "salamanca", "seats": ANN_AND_ROBO, **change}
    answer = http.post(f"{server.url}/api/tables", json=body)
    assert answer.status_code == 422
    assert cause in answer.json()["message"]


def test_each_caller_gets_the_view_that_the_library_gives(server):
    options = {"five_first": "if_lowest"}
    table = Table.open(server, seed=987654321, options=options)
    match = spieltisch.new("salamanca", NAMES[:3], seed=987654321, options=options)
    for who, seat in [(0, 0), (1, 1), (2, 2), (None, None), ("host", None)]:
        view = match.view(seat).as_dict()
        assert table.seen_by(who) == {
            "version": 0,
            "to_act": match.to_act,
            "is_over": False,
            "view": view,
            "legal_actions": view["legal_actions"],
            "deal_chosen": True,
            "undo_request": None,
            "fault": None,
        }


def test_a_move_is_refused_with_the_status_of_its_fault_and_changes_nothing(server, table):
    seat, move = table.next_move()
    other, before = (seat + 1) % 3, table.seen_by(seat)
    table.tokens |= {"wrong": "0" * 40, "foreign": Table.open(server).tokens[seat]}
    play = partial(table.post, "/actions")
    for who, status in {"wrong": 401, "foreign": 401, None: 403, "host": 403, other: 403}.items():
        assert refusal(play(who, **move)) == status
    assert refusal(table.call("GET", who="wrong")) == 401
    assert refusal(play(other, version=0, action=move["action"] | {"seat": seat})) == 403
    assert refusal(play(seat, version=0, action=move["action"] | {"seat": other})) == 403
    assert refusal(play(seat, version=0, action={"type": "end_game"})) == 403
    assert refusal(play(seat, **move | {"version": 1})) == 409
    assert refusal(Table(server, "0" * 32, table.tokens).post("/actions", seat, **move)) == 404
    assert refusal(table.call("GET", "/nothing")) == 404
    assert refusal(table.call("PUT")) == 405
    illegal = play(seat, version=0, action={"type": "play_card", "value": 99})
    assert (refusal(illegal), illegal.json()["rule"][0]) == (422, "S")
    assert table.seen_by(seat) == before
    assert play(seat, **move).json() == table.seen_by(seat) != before
    assert refusal(play(seat, **move)) == 409


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff",
        b"[" * 100_000,
        b'{"version": 0}',
        b'{"version": true, "action": {}}',
        b'{"version": 0, "action": "pass"}',
        b'{"version": 0, "action": {"type": ["fly"]}}',
        b'{"version": 0, "action": {"type": "\\ud800"}}',
        b'{"version": 0, "action": {"type": "play_card", "value": NaN}}',
    ],
    ids=lambda body: repr(body[:60]),
)
def test_a_malformed_move_is_422_with_no_rule(table, body):
    answer = table.call("POST", "/actions", table.seen_by()["to_act"], content=body)
    assert (refusal(answer), answer.json()["rule"]) == (422, None)


def test_of_20_simultaneous_moves_exactly_one_counts(table):
    seat, move = table.next_move()
    answers = all_at_once([partial(table.post, "/actions", seat, **move)] * 20)
    assert Counter(answer.status_code for answer in answers) == {200: 1, 409: 19}
    assert table.seen_by()["version"] == 1


def test_waiting_ends_with_a_change_and_holds_no_thread(server, table):
    assert table.seen_by(after=0, wait=0.05)["version"] == 0
    with ThreadPoolExecutor(60) as pool:
        waits = [pool.submit(table.seen_by, after=0, wait=PATIENCE * 2) for _wait in range(60)]
        for _look in range(20):
            assert table.seen_by()["version"] == 0
        assert psutil.Process(server.process.pid).num_threads() < 25
        assert not any(wait.done() for wait in waits)
        table.move()
        assert {wait.result()["version"] for wait in waits} == {1}
    assert table.seen_by(after=0, wait=PATIENCE * 2)["version"] == 1
    assert refusal(table.call("GET", params={"wait": "nan"})) == 422


def test_waiting_with_no_version_ends_at_my_turn(table):
    last = (table.seen_by()["to_act"] + 2) % 3
    with ThreadPoolExecutor() as pool:
        wait = pool.submit(table.seen_by, last, wait=PATIENCE * 2)
        table.move(2)
        assert (wait.result()["version"], wait.result()["to_act"]) == (2, last)


def test_a_record_with_secrets_waits_for_the_end(server, table):
    table.move(4)
    assert {refusal(table.call("GET", "/record", who)) for who in (None, 0, "host")} == {403}
    assert table.post("/actions", "host", version=4, action={"type": "end_game"}).json()["is_over"]
    match = replay_of(table.call("GET", "/record").json()).run()
    assert match.view(None).as_dict() == table.seen_by()["view"]
    assert Table.open(server, "18chesapeake").call("GET", "/record").json()["actions"] == []


def test_an_undo_is_free_until_it_concerns_somebody_else(server):
    table = Table.open(server, "18chesapeake")
    start = table.seen_by(0)
    table.move()
    assert table.post("/undo", 0, version=1).json() == start | {"version": 2}
    table.move(2)
    request = {"seat": 0, "to": 0, "needs": [1]}
    assert table.post("/undo", 0, version=4).json()["undo_request"] == request
    assert table.seen_by(1, wait=PATIENCE * 2)["undo_request"] == request
    assert refusal(table.post("/undo/answer", 0, version=5, agree=True)) == 403
    assert table.post("/undo/answer", 1, version=5, agree=False).json()["undo_request"] is None
    table.post("/undo", 0, version=6)
    table.post("/undo/answer", 1, version=7, agree=True)
    assert table.seen_by(0) == start | {"version": 8}


def test_the_host_hands_a_seat_over_which_ends_its_token(table):
    assert refusal(table.post("/seats/1", 0, name="Eve")) == 403
    assert refusal(table.post("/seats/7", "host")) == 422
    table.tokens["new"] = table.post("/seats/1", "host", name="Eve").json()["token"]
    assert refusal(table.call("GET", who=1)) == 401
    view = table.seen_by("new")["view"]
    assert (view["seat"], view["players"]) == (1, ["Ann", "Eve", "Cleo"])


def test_a_bot_takes_over_from_a_player_who_leaves(table):
    seat = table.seen_by()["to_act"]
    assert refusal(table.post(f"/seats/{seat}/leave", (seat + 1) % 3)) == 403
    assert table.post(f"/seats/{seat}/leave", seat).status_code == 204
    assert table.seen_by(after=1, wait=PATIENCE)["to_act"] == (seat + 1) % 3


def test_only_the_host_deletes_a_table_and_pages_learn_of_it(table):
    assert refusal(table.call("DELETE", who=0)) == 403
    with Page(table) as page:
        assert table.call("DELETE", who="host").status_code == 204
        page.until(lambda shown: shown.get("gone"))
    assert refusal(table.call("GET")) == 404


def test_chat_is_for_those_at_the_table(table):
    assert table.post("/chat", 0, text="Hello").status_code == 204
    assert table.call("GET", "/chat", 1).json() == [{"name": "Ann", "text": "Hello", "version": 0}]
    assert (
        refusal(table.call("GET", "/chat")) == refusal(table.post("/chat", None, text="!")) == 403
    )
    assert refusal(table.post("/chat", 0, text="x" * 501)) == 413


def test_the_docs_name_every_route_and_their_bot_finishes_a_game(server):
    docs = (Path(__file__).parents[2] / "docs/api.md").read_text()
    for path, methods in http.get(f"{server.url}/api/openapi.json").json()["paths"].items():
        for method in methods:
            assert f"`{method.upper()} {path.format(id='ID', seat='N')}`" in docs
    (code,) = re.findall(r"```python\n(.*?)```", docs, re.DOTALL)
    bot = subprocess.run(
        [sys.executable, "-c", code, server.url],
        env=environment_with({"no_proxy": "*"}),
        capture_output=True,
        text=True,
        timeout=PATIENCE * 3,
    )
    assert bot.returncode == 0, bot.stderr
    table = Table(server, re.search("/t/(\\w+)/", bot.stdout)[1], {})
    match = replay_of(table.call("GET", "/record").json()).run()
    assert match.is_over
    assert str(match.scores) in bot.stdout
