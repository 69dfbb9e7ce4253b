"""Crashes, a full disk, a damaged game and failing bots."""

import json
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random

import httpx
import psutil
import pytest
from websockets import ConnectionClosed

import spieltisch
from tests.forked import ForkedServer
from tests.hosting.remote import PATIENCE, Page, Table, eventually, http, running_first, sql

FAILING_BOTS = """
import os, sys, time
if "--multiprocessing-fork" in sys.argv:
    from spieltisch.catalog import LevelBot
    choose = LevelBot.choose
    failures = {
        "random": lambda: 1 / 0,
        "normal": lambda: os._exit(9),
        "hard": lambda: time.sleep(999),
    }
    LevelBot.choose = lambda bot, view: failures.get(bot.level, lambda: choose(bot, view))()
"""
HELD_UP_BOTS = """
import pathlib, sys, time
if "--multiprocessing-fork" in sys.argv:
    here = pathlib.Path(__file__).parent
    (here / "thinking").touch()
    while not (here / "go on").exists():
        time.sleep(0.05)
"""
FAILING_PAGE = """
from spieltisch.core.match import Match
view = Match.view
Match.view = lambda match, seat: 1 / 0 if seat == 2 and match.steps[1:] else view(match, seat)
"""


def stored_rows(server, table):
    return sql(server.file, "SELECT version, data FROM tables_row WHERE table_id = ?", table.id)


def play_until_cut_off(table, acknowledged):
    with suppress(httpx.TransportError):
        while not table.seen_by()["is_over"]:
            seat, move = table.next_move()
            table.post("/actions", seat, **move).raise_for_status()
            acknowledged[table][move["version"] + 1] = move["action"]


def test_50_rounds_of_kill_9_lose_no_acknowledged_move_and_bots_carry_on(forked):
    server, chance, acknowledged = forked.start(), Random(1), {}
    with ThreadPoolExecutor() as players:
        for round_number in range(50):
            if round_number % 10 == 0:
                table = Table.open(server, seed=round_number)
                acknowledged[table] = {}
            if round_number % 10 == 7:  # a thinker for them is slow to start, so not in every round
                bots = Table.open(server, "18chesapeake", ["easy"] * 3)
            before = len(acknowledged[table])
            playing = players.submit(play_until_cut_off, table, acknowledged)
            eventually(lambda: len(acknowledged[table]) > before or playing.done())  # noqa: B023
            time.sleep(chance.uniform(0, 0.05))
            server.kill()
            playing.result()
            server.start()
            assert table.seen_by()["version"] >= max(acknowledged[table])
            if round_number % 10 == 9:
                version = bots.seen_by()["version"]
                assert bots.seen_by(after=version, wait=PATIENCE)["version"] > version
                bots.call("DELETE", who="host")
        for table, moves in acknowledged.items():
            stored = {n: json.loads(data)["actions"][0] for n, data in stored_rows(server, table)}
            assert moves.items() <= stored.items()
            assert table.seen_by()["fault"] is None
    assert sql(server.file, "PRAGMA integrity_check") == [("ok",)]
    assert " ERROR " not in server.log.read_text()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to stop files growing")
def test_a_full_disk_gives_a_clear_error_and_loses_nothing(server, table):
    table.move(3)
    seat, move = table.next_move()
    before, page = table.seen_by(seat), Page(table, seat)
    finished = Table.open(server)
    finished.post("/actions", "host", version=0, action={"type": "end_game"}).raise_for_status()
    limit_files = partial(resource.prlimit, server.process.pid, resource.RLIMIT_FSIZE)
    usual = limit_files()
    limit_files((0, usual[1]))
    try:
        answer = table.post("/actions", seat, **move)
        for refusal in answer, page.do("move", warnings=False, **move):
            assert (refusal.status_code, "may be full" in refusal.json()["message"]) == (503, True)
        assert http.get(f"{server.url}/health").json()["cause"] == "disk error"
        newcomer = Page(table)
        assert newcomer.request("GET", f"/k/{table.tokens[seat]}").status_code == 302
        assert newcomer.do("look", {"tab": "table"}).json()["myTurn"]
        reader = Page(finished, 0)
        assert 'id="review' in reader.request("GET", f"{reader.path}?tab=review").text
        assert table.seen_by(seat) == before
    finally:
        limit_files(usual)
    assert table.post("/actions", seat, **move).json()["version"] == 4
    assert http.get(f"{server.url}/health").json() == {"status": "ok"}
    eventually(lambda: table.id in newcomer.request("GET", "/").text)


@pytest.mark.parametrize(
    ("damage", "rule"),
    [
        ('{"actions": [{"type": "sell", "cell": "a1"}], "by": "person"}', True),
        ('{"actions": [{"type": "fly"}], "by": "person"}', False),
        ("[]", False),
    ],
)
def test_a_game_that_no_longer_replays_opens_at_its_last_good_move(server, table, damage, rule):
    good = table.move(2)
    table.move(2)
    sql(
        server.file,
        "UPDATE tables_row SET data = ? WHERE table_id = ? AND version = 3",
        damage,
        table.id,
    )
    # As after a restart, the server has to replay it.
    sql(server.file, "UPDATE tables_table SET restored = created WHERE id = ?", table.id)
    rows, seat = stored_rows(server, table), good["to_act"]

    position = table.seen_by(seat)
    assert position["view"]["events"] == good["view"]["events"]
    assert position["legal_actions"] == []
    assert bool(position["fault"]["rule"]) == rule
    page = Page(table, seat)
    assert "no longer replays" in page.request("GET", page.path).text
    record = table.call("GET", "/record").json()
    match = spieltisch.catalog.replay_of(record).run()
    assert len(match.actions) == 2

    move = table.post("/actions", seat, version=4, action=match.legal_actions()[0].as_dict())
    assert "kept as it is" in move.json()["message"]
    assert table.post("/actions", "host", version=4, action={"type": "end_game"}).is_error
    assert table.post("/undo", good["view"]["seat"], version=4).is_error
    assert table.post("/seats/0", "host", bot="easy").is_error
    assert stored_rows(server, table) == rows


def test_easy_moves_for_a_bot_that_fails_and_no_thinker_outlives_the_server(tmp_path):
    failing = running_first(tmp_path, FAILING_BOTS) | {"SPIELTISCH_BOT_PATIENCE": "1"}
    with ForkedServer(tmp_path / "data", **failing) as server:
        table = Table.open(server, "18chesapeake", ["random", "normal", "hard", None])
        assert table.seen_by(3, wait=PATIENCE)["version"] == 3
        log = server.log.read_text()
        for level in ("random", "normal", "hard"):
            assert f"the {level} bot failed in 18chesapeake, so easy moves in its place" in log
        assert "ZeroDivisionError" in log
        assert "no answer within 1 seconds" in log

        Table.open(server, "18chesapeake", ["hard"] * 2)
        time.sleep(0.5)
        children = psutil.Process(server.process.pid).children(recursive=True)
        server.kill()
        assert children
        eventually(lambda: not any(map(is_alive, children)))


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_no_move_waits_behind_hints(tmp_path):
    with ForkedServer(tmp_path / "data", **running_first(tmp_path, HELD_UP_BOTS)) as server:
        tables = [Table.open(server, "18chesapeake") for _table in range(11)]
        pages = [Page(table, 0) for table in tables[1:]]
        with ThreadPoolExecutor(len(pages)) as pool:
            hints = [pool.submit(page.do, "hint", version=0) for page in pages]
            try:
                eventually((tmp_path / "thinking").exists)
                assert tables[0].move(3)["version"] == 3
                assert not any(hint.done() for hint in hints)
            finally:
                (tmp_path / "go on").touch()
        assert all('id="hint-given"' in h.result().json()["regions"]["requests"] for h in hints)


def test_a_page_that_cannot_be_drawn_takes_no_other_with_it(tmp_path):
    with ForkedServer(tmp_path / "data", **running_first(tmp_path, FAILING_PAGE)) as server:
        table = Table.open(server, "18chesapeake")
        with Page(table, 1) as ben, Page(table, 2) as cleo, Page(table) as spectator:
            table.move()
            ben.reaches(1)
            spectator.reaches(1)
            with pytest.raises(ConnectionClosed, match="1011"):
                cleo.reaches(1)
