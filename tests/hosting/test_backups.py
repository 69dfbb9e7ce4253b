"""`backup`, `restore`, upgrades and `tables`.

The files in samples/ stay as they are for good. A release that changes a model adds its own.
"""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from spieltisch.catalog import replay_of
from tests.hosting.remote import Page, Table, command, error_of, http, sql

SAMPLES = Path(__file__).parent / "samples"
ANNS_COOKIE = "1de97b934299e466db7637e2b7ed6aea3cfee92a"


def counts(file):
    names = sql(file, "SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB '*_*'")
    ours = [name for (name,) in names if not name.startswith(("sqlite_", "django_"))]
    return {name: sql(file, f"SELECT count(*) FROM {name}")[0][0] for name in ours}


def migrated(first):
    """The first release's counts, under today's names."""
    return {name.replace("alerts_alert", "alerts_channel"): rows for name, rows in first.items()}


def assert_holds_the_samples(server):
    for sample in json.loads((SAMPLES / "tables-1.json").read_text()):
        table = Table(server, sample["id"], {"host": sample["host_token"]})
        position = table.seen_by("host")
        assert {name: position[name] for name in sample["position"]} == sample["position"]
        assert len(position["view"]["events"]) >= sample["events"]
        page = Page(table, "host")
        assert sample["shows"] in page.request("GET", page.path).text
    assert_knows_the_first_browsers(server)


def assert_knows_the_first_browsers(server):
    """Their cookies and links, as the first release gave them out."""
    table = Table(
        server, "bbca98ae15c395533b11afae18d0b02b", {1: "10814508a282717ba9aa3aafc9d688fa88455d27"}
    )
    ann, learner = Page(table), Page(table)
    ann.cookies["spieltisch_browser"] = ANNS_COOKIE
    learner.cookies["spieltisch_browser"] = "a44235673db0eeda9b763d9fafeb87b17d617ed9"
    home = ann.request("GET", "/").text
    assert ann.path in home
    assert "new message" not in home
    own = ann.request("GET", "/me/").text
    assert 'name="name" value="Ann"' in own
    assert "CHAT: ann" in own
    assert ann.request("GET", "/t/21eb4a12187649ec33ef43f774122b39/").status_code == 200  # her plan
    assert "Start again" in learner.request("GET", "/learn/salamanca/").text
    assert "only watching" in learner.request("GET", ann.path).text
    assert "only watching" not in Page(table, 1).request("GET", ann.path).text
    assert table.call("GET", "/chat", 1).status_code == 200
    invitation = "/join/2ef63c1adcea5761ea40c76ce5cf78845d6a233f"
    assert ann.request("GET", invitation).headers["Location"] == ann.path


def assert_holds_the_second_samples(server):
    """They are the first ones, migrated, and a club's players besides."""
    assert_holds_the_samples(server)
    ida = json.loads((SAMPLES / "players-2.json").read_text())
    laptop, phone = (Page(Table(server, ida["slow_table"], {})) for _device in "ab")
    laptop.cookies["spieltisch_browser"] = ida["cookie"]
    assert "1 new message" in laptop.request("GET", "/").text
    assert "Ida is out of time" in laptop.request("GET", laptop.path).text
    record = phone.request("GET", f"/club/players/{ida['player']}").text
    assert all(word in record for word in ("1605?", "Entered by hand"))
    assert "Langsam" in phone.send("/sign-in", code=ida["recovery"])
    assert ida["push_key"] in phone.request("GET", "/me/").text


def backup_during_play(server, folder, *options, **environment):
    """Gives the file, and a check for a server to which it has been restored."""
    table, file = Table.open(server, "18chesapeake"), folder / "backup"
    least = table.move(3)["version"]
    board = Page(table, 0)
    board.path = board.do("plan").json()["go"]
    moved = board.do("move", board.do("look").json()["state"], action={"type": "pass"})
    assert "regions" in board.do("comment", moved.json()["state"], text="Später").json()
    with ThreadPoolExecutor() as pool:
        backup = pool.submit(command, "backup", file, *options, **environment)
        while not backup.done() and not table.move()["is_over"]:
            pass
    assert backup.result().returncode == 0, backup.result().stderr
    played = table.call("GET", "/record").json()["actions"]

    def check(restored):
        copy = table.at(restored)
        record, position = copy.call("GET", "/record").json(), copy.seen_by(0)
        assert position["version"] >= least
        board.url = restored.url
        assert "Später" in board.request("GET", f"{board.path}?line=1").text
        assert record["actions"] == played[: len(record["actions"])]
        assert replay_of(record).run().view(0).as_dict() == position["view"]

    return file, check


def test_a_backup_taken_during_play_restores_and_replays(server, forked, tmp_path):
    file, check = backup_during_play(server, tmp_path, "--data", server.data)
    assert file.stat().st_mode & 0o077 == 0
    assert command("restore", file, "--data", forked.data).returncode == 0
    assert counts(forked.file) == counts(file)
    check(forked.start())


def test_the_first_releases_database_and_backup_open_and_nothing_is_overwritten_unasked(forked):
    data, backup = forked.data, SAMPLES / "backup-1.sqlite3"
    data.mkdir()
    shutil.copy(SAMPLES / "database-1.sqlite3", forked.file)
    server = forked.start()
    assert_holds_the_samples(server)
    newer = Table.open(server)
    assert "Add --replace" in error_of(command("restore", backup, "--data", data))
    assert newer.move()["version"] == 1

    assert command("restore", backup, "--data", data, "--replace").returncode == 0
    assert counts(data / "tables.sqlite3").items() >= migrated(counts(backup)).items()
    assert 0 not in counts(backup).values()
    assert newer.call("GET").status_code == 404
    assert_holds_the_samples(server)
    (kept,) = data.glob("backups/before-restore-*")
    assert (newer.id,) in sql(kept, "SELECT id FROM tables_table")


@pytest.mark.parametrize("kind", ["database", "backup"])
def test_the_second_releases_database_and_backup_open_with_players_and_keys(forked, kind):
    sample = SAMPLES / f"{kind}-2.sqlite3"
    if kind == "database":
        forked.data.mkdir()
        shutil.copy(sample, forked.file)
    else:
        assert command("restore", sample, "--data", forked.data).returncode == 0
        assert 0 not in counts(sample).values()
    assert_holds_the_second_samples(forked.start())


def test_open_pages_follow_a_restore_that_loses_a_single_move(forked, tmp_path):
    data, backup = forked.data, tmp_path / "backup"
    with Page(table := Table.open(forked.start()), 0) as page:
        assert command("backup", backup, "--data", data).returncode == 0
        table.move()
        page.reaches(1)
        assert command("restore", backup, "--data", data, "--replace").returncode == 0
        page.until(lambda shown: shown["version"] == 0)
        assert table.move()["version"] == 1
        page.reaches(1)


def test_an_upgrade_backs_the_database_up_first_and_that_backup_restores(tmp_path):
    database = Path(shutil.copy(SAMPLES / "database-1.sqlite3", tmp_path / "tables.sqlite3"))
    old = counts(database)
    assert command("tables", "--data", tmp_path).returncode == 0
    (kept,) = tmp_path.glob("backups/before-upgrade-*")
    assert counts(kept) == old
    assert command("restore", kept, "--data", tmp_path / "new").returncode == 0
    assert counts(tmp_path / "new/tables.sqlite3") == counts(database)
    assert counts(database).items() > migrated(old).items()
    assert sql(database, "SELECT secret FROM players_seen WHERE device_id = ?", ANNS_COOKIE)


def test_an_upgrade_times_only_the_requests_to_undo_that_are_still_open(tmp_path):
    database = Path(shutil.copy(SAMPLES / "database-1.sqlite3", tmp_path / "tables.sqlite3"))
    games = sql(database, "SELECT id, version FROM tables_table WHERE purpose = 'play'")
    for (table, version), agrees in zip(games, (True, False), strict=False):
        request = {"to": 0, "name": "Ann", "needs": [1, 2]}
        answer = {"agrees": agrees, "seats": [1], "name": "Ben"}
        for kind, data in ("request", request), ("answer", answer):
            row = table, (version := version + 1), kind, json.dumps(data), "2025-01-01 00:00:00"
            columns = "table_id, version, kind, data, created"
            sql(database, f"INSERT INTO tables_row ({columns}) VALUES (?, ?, ?, ?, ?)", *row)
        sql(database, "UPDATE tables_table SET version = ? WHERE id = ?", version, table)
    assert command("tables", "--data", tmp_path).returncode == 0
    asking = sql(database, "SELECT id FROM tables_table WHERE asked IS NOT NULL")
    assert [(table,) in asking for table, _version in games[:2]] == [True, False]


@pytest.mark.parametrize("fault", ["missing", "no backup", "cut off", "newer"])
def test_a_file_that_cannot_be_restored_is_named_and_nothing_is_written(tmp_path, fault):
    file, whole = tmp_path / "backup", (SAMPLES / "backup-1.sqlite3").read_bytes()
    contents = {"no backup": b'{"format": 1}', "cut off": whole[:-5000], "newer": whole}
    if fault in contents:
        file.write_bytes(contents[fault])
    if fault == "newer":
        sql(
            file, "INSERT INTO django_migrations VALUES (99, 'tables', '9999_future', '2100-01-01')"
        )
    cause = {"missing": "No such file", "newer": "newer Spieltisch"}.get(fault, "not a backup")
    error = error_of(command("restore", file, "--data", tmp_path / "data"))
    assert error.startswith(f"{file}: ")
    assert cause in error
    assert not (tmp_path / "data").exists()


def test_a_backup_needs_tables_and_never_replaces_the_database(server, tmp_path):
    assert "no tables" in error_of(command("backup", tmp_path / "out", "--data", tmp_path))
    database = server.data / "tables.sqlite3"
    assert "database itself" in error_of(command("backup", database, "--data", server.data))
    assert list(tmp_path.iterdir()) == []


def test_tables_lists_them_and_replaces_a_lost_host_link(server, table):
    newest = command("tables", "--data", server.data).stdout.splitlines()
    (line,) = (line for line in newest if line.startswith(table.id))
    assert "salamanca" in line
    assert "Ann, Ben, Cleo (waits for " in line
    link = command("tables", "--data", server.data, "--host-link", table.id).stdout.strip()
    assert link.startswith(f"{server.url}/k/")
    assert http.get(link).headers["Location"] == f"/t/{table.id}/"
    assert table.call("GET", who="host").status_code == 401
    table.tokens["host"] = link.rpartition("/")[2]
    assert table.call("DELETE", who="host").status_code == 204
    assert "No table" in error_of(command("tables", "--data", server.data, "--host-link", table.id))
