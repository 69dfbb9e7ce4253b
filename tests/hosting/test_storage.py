"""Stopping, copying and damaging the SQLite file: every game is kept, or the cause is named."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from spieltisch.web.database import backups, sqlite
from spieltisch.web.database.schema import migrate
from spieltisch.web.tables.models import Row
from tests.hosting.remote import Page, Table, command, error_of, eventually, http, sql
from tests.hosting.test_backups import SAMPLES, assert_holds_the_samples, counts, migrated
from tests.server import environment_with

BACKUP = SAMPLES / "backup-1.sqlite3"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "data").mkdir()
    return shutil.copyfile(SAMPLES / "database-1.sqlite3", tmp_path / "data/tables.sqlite3")


def damage(file, table="tables_message"):
    ((page,),) = sql(file, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(b"\xff" * 4096)


def crashed(file, statement, folder):
    """A copy as a crash leaves it, with that change only in the -wal file."""
    folder.mkdir()
    with closing(sqlite3.connect(file)) as database:
        database.executescript(f"PRAGMA journal_mode=WAL; {statement}")
        for part in sqlite.parts(file)[:2]:
            shutil.copy(part, folder)
    return folder / file.name


def health(server):
    answer = http.get(f"{server.url}/health")
    return answer.status_code, answer.json().get("cause")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_after_an_orderly_stop_the_one_file_holds_every_move(forked, tmp_path, stop):
    Table.open(forked.start()).move(3)
    forked.kill(stop)
    copy = shutil.copy(forked.file, tmp_path)
    assert sql(copy, "SELECT count(*) FROM tables_row") == [(3,)]
    assert " ERROR " not in forked.log.read_text()


def test_even_in_play_the_one_file_soon_holds_every_move(forked, tmp_path):
    Table.open(forked.start()).move(2)
    eventually(lambda: b'"by": "person"' in forked.file.read_bytes())
    restore = command("restore", forked.file, "--data", tmp_path)
    assert restore.stdout.startswith("Restored 1 table ")
    assert counts(tmp_path / "tables.sqlite3")["tables_row"] == 2


def test_restore_reads_the_wal_file_too(file, tmp_path):
    source = crashed(file, "UPDATE tables_message SET text = 'latest'", tmp_path / "crashed")
    assert command("restore", source, "--data", tmp_path / "new").returncode == 0
    assert set(sql(tmp_path / "new/tables.sqlite3", "SELECT text FROM tables_message")) == {
        ("latest",)
    }
    assert "with a -wal file" in error_of(command("backup", source, "--data", file.parent))


def test_a_copy_that_left_every_table_in_its_wal_file_replaces_nothing(file, tmp_path):
    empty = shutil.copy(file, tmp_path)
    sql(empty, "PRAGMA journal_mode=WAL")
    sql(empty, "DELETE FROM tables_table")
    error = error_of(command("restore", empty, "--data", file.parent, "--replace"))
    assert "no tables. They may be in a -wal file" in error


@pytest.mark.parametrize("instead", [None, BACKUP], ids=["removed", "replaced"])
def test_a_wal_file_without_its_database_is_neither_deleted_nor_applied(file, tmp_path, instead):
    file = crashed(file, "DELETE FROM tables_message", tmp_path / "crashed")
    file.unlink()
    if instead:
        shutil.copyfile(instead, file)
    assert "-wal holds moves" in error_of(command("serve", "--port", 0, "--data", file.parent))
    assert sqlite.parts(file)[1].stat().st_size


@pytest.mark.parametrize("fault", ["one page", "all of it"])
def test_a_damaged_file_is_refused_and_restore_sets_it_aside(file, fault):
    if fault == "one page":
        damage(file)
    else:
        file.write_text("Something else entirely" * 100)
    damaged, data = file.read_bytes(), ("--data", file.parent)
    for refused in ("serve", "--port", 0), ("restore", BACKUP), ("backup", file.with_name("out")):
        error = error_of(command(*refused, *data))
        assert error.startswith(f"{file}: It is damaged")
        assert "--replace" in error
    assert command("restore", BACKUP, *data, "--replace").returncode == 0
    assert counts(file).items() >= migrated(counts(BACKUP)).items()
    assert [kept.read_bytes() for kept in file.parent.glob("backups/*.sqlite3")] == [damaged]


def test_a_large_file_is_checked_while_the_server_runs(file, monkeypatch):
    monkeypatch.setattr(sqlite, "CHECKED_AT_ONCE", 0)
    sql(file, "PRAGMA journal_mode=WAL")
    damage(file)
    sqlite.refuse_if_damaged(file)
    served = sqlite.ServedFile(file)
    eventually(lambda: served.is_damaged)


def test_damage_that_turns_up_in_play_is_named_and_no_move_is_confirmed(forked):
    table = Table.open(forked.start())
    seat, move = table.next_move()
    page = Page(table, seat)
    table.post("/chat", seat, text="Hello")
    eventually(lambda: b"Hello" in forked.file.read_bytes())
    damage(forked.file)
    sql(forked.file, "PRAGMA user_version = 1")  # any write makes the server read pages anew
    answer = page.request("GET", page.path)
    assert (answer.status_code, "database is damaged" in answer.text) == (503, True)
    assert health(forked) == (503, "damaged")
    assert table.post("/actions", seat, **move).status_code == 503
    assert command("restore", BACKUP, "--data", forked.data, "--replace").returncode == 0
    assert health(forked) == (503, "gone")
    forked.kill(signal.SIGTERM)
    assert_holds_the_samples(forked.start())


@pytest.mark.parametrize("gone", ["folder", "file", "wal"])
def test_no_move_is_confirmed_once_the_database_is_deleted(forked, gone):
    table = Table.open(forked.start())
    seat, move = table.next_move()
    assert health(forked) == (200, None)
    if gone == "folder":
        shutil.rmtree(forked.data)
    else:
        sqlite.parts(forked.file)[gone == "wal"].unlink()
    answer = table.post("/actions", seat, **move)
    assert (answer.status_code, "was deleted" in answer.json()["message"]) == (503, True)
    assert health(forked) == (503, "gone")
    assert forked.file.exists() == (gone == "wal")


@pytest.mark.parametrize("locked", ["folder", "file"])
def test_a_read_only_database_is_refused_at_the_start(file, locked):
    assert command("tables", "--data", file.parent).returncode == 0
    (file if locked == "file" else file.parent).chmod(0o500)
    as_a_user = [] if os.getuid() else ["setpriv", "--bounding-set=-dac_override"]
    serve = [sys.executable, "-m", "spieltisch", "serve", "--port", "0", "--data", file.parent]
    result = subprocess.run(
        [*as_a_user, *serve], env=environment_with({}), capture_output=True, text=True, timeout=60
    )
    assert "must be able to write there" in error_of(result)


def test_another_programs_database_and_a_file_given_as_the_folder_are_named(file):
    assert "Name the folder" in error_of(command("restore", BACKUP, "--data", file))
    sql(file, "UPDATE django_migrations SET app = 'shop'")
    assert "another program" in error_of(command("serve", "--port", 0, "--data", file.parent))


def test_a_start_that_is_cut_short_leaves_no_half_of_a_schema(db, tmp_path, monkeypatch):
    monkeypatch.setattr("django.db.migrations.recorder.MigrationRecorder.record_applied", None)
    with backups._opened(tmp_path / "new", "new") as database:
        with pytest.raises(TypeError):
            migrate(database)
        assert database.introspection.table_names() == []


def test_a_restore_copies_rows_inside_the_database_and_not_one_by_one(transactional_db, tmp_path):
    large = shutil.copyfile(BACKUP, tmp_path / "large")
    sql(
        large,
        "INSERT INTO tables_row (table_id, version, kind, data, created)"
        " WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 20)"
        " SELECT table_id, version + 1000 * i, kind, data, created FROM tables_row, n",
    )
    statements = []
    for backup in BACKUP, large:
        with backups.read_backup(backup), CaptureQueriesContext(connection) as queries:
            backups.replace_all()
        statements.append(len(queries))
        assert Row.objects.count() == counts(backup)["tables_row"]
    assert statements[0] == statements[1]


def test_writes_reach_the_disk_on_macos_too(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
