"""Backups. Whatever the database, a backup is a SQLite file, so migrations keep old ones usable."""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Max, Model
from django.db.models.functions import Greatest
from django.db.utils import ConnectionHandler
from django.utils import timezone

from spieltisch.web.database import sqlite
from spieltisch.web.database.failures import Unusable
from spieltisch.web.database.schema import migrate, pending_migrations

BACKUP, DRAFT = "backup", "draft"  # both are open when a restore saves what it replaces
AS_IN_SQLITE = {
    "JSONField": "{}::text",
    "DateTimeField": "to_char({} AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS.US')",
}


def write_backup(target: Path) -> None:
    """Everything as it stood at one moment, while play goes on: the whole file or none of it."""
    if any(part.exists() and part.stat().st_size for part in sqlite.parts(target)[1:]):
        raise FileExistsError(0, "That is a database with a -wal file. Name another file.")
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            _copy_out_of_postgresql(draft)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def safety_copy(occasion: str) -> Path:
    """Back all tables up into the data folder."""
    path = _kept_as(f"before-{occasion}")
    write_backup(path)
    return path


def set_aside_if_damaged() -> Path | None:
    """Move a damaged SQLite file out of the way, with its log, and say where it went."""
    if not settings.SQLITE_FILE or not sqlite.is_damaged(settings.SQLITE_FILE):
        return None
    path = _kept_as("damaged")
    for part, target in zip(sqlite.parts(settings.SQLITE_FILE), sqlite.parts(path), strict=True):
        if part.exists():
            shutil.move(part, target)
    return path


def _kept_as(name: str) -> Path:
    folder: Path = settings.DATA_FOLDER / "backups"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / f"{name}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3"


def _copy_out_of_postgresql(draft: Path) -> None:
    # By the schema that is there: a backup before an upgrade must not itself migrate.
    pending_migrations(connection)
    loader = MigrationExecutor(connection).loader
    latest = dict(sorted(loader.applied_migrations)).items()
    with _opened(draft, DRAFT) as backup, transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        migrate(backup, latest)
        with transaction.atomic(DRAFT):
            for model in loader.project_state(list(latest)).apps.get_models():
                _copy_table_out(model, backup)


def _copy_table_out(model: type[Model], backup: BaseDatabaseWrapper) -> None:
    table, fields = model._meta.db_table, model._meta.concrete_fields
    values = ", ".join(
        AS_IN_SQLITE.get(field.get_internal_type(), "{}").format(f'"{field.column}"')
        for field in fields
    )
    insert = f"INSERT INTO {table} ({_columns(model)}) VALUES ({', '.join('?' * len(fields))})"
    with connection.chunked_cursor() as rows, backup.wrap_database_errors:
        rows.execute(f"SELECT {values} FROM {table}")
        backup.connection.executemany(insert, rows)


def _columns(model: type[Model]) -> str:
    return ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)


@contextmanager
def read_backup(source: Path) -> Iterator[None]:
    """Check a backup, and open an up-to-date copy of it as the database `BACKUP`."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "backup")
        try:
            _copy_with_log(source, copy)
            _check(copy)
        except sqlite3.DatabaseError as error:
            raise _not_a_backup(error) from error
        with _opened(copy, BACKUP) as backup:
            try:
                if pending_migrations(backup):
                    migrate(backup)
            except DatabaseError as error:
                raise Unusable(f"The backup is damaged: {error}.") from error
            yield


def replace_all() -> None:
    """Put the open backup in place of everything, in one transaction."""
    models = apps.get_models()
    names = [model._meta.db_table for model in models]
    tables = apps.get_model("tables", "Table").objects
    with _copier() as copy, transaction.atomic(), connection.cursor() as cursor:
        # Every revision must pass those that open pages hold, or they would not be drawn again.
        held = tables.aggregate(highest=Max("revision", default=0))["highest"]
        for statement in connection.ops.sql_flush(no_style(), names):
            cursor.execute(statement)
        for model in models:
            copy(model._meta.db_table, _columns(model))
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        tables.update(restored=timezone.now(), revision=Greatest("revision", held) + 1)


@contextmanager
def _copier() -> Iterator[Callable[[str, str], None]]:
    """Copies columns of the backup as they are stored. A model for each row takes far longer."""
    backup = connections[BACKUP]

    def within_sqlite(table: str, columns: str) -> None:
        cursor.execute(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM old.{table}")

    def into_postgresql(table: str, columns: str) -> None:
        with (
            connection.wrap_database_errors,
            cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy,
        ):
            for row in backup.connection.execute(f"SELECT {columns} FROM {table}"):
                copy.write_row(row)

    with connection.cursor() as cursor:
        if connection.vendor != "sqlite":
            yield into_postgresql
            return
        cursor.execute("ATTACH %s AS old", [str(backup.settings_dict["NAME"])])
        try:
            yield within_sqlite
        finally:
            cursor.execute("DETACH old")


def _copy_with_log(source: Path, copy: Path) -> None:
    _file, wal, index = sqlite.parts(source)
    if index.exists() and source.exists():  # a server may be writing, so SQLite has to read it
        with closing(sqlite.connect(source, "ro")) as live, closing(sqlite3.connect(copy)) as to:
            live.backup(to)
    else:  # SQLite would need to write beside it
        shutil.copyfile(source, copy)
        if wal.exists():
            shutil.copyfile(wal, sqlite.parts(copy)[1])


def _check(file: Path) -> None:
    with closing(sqlite3.connect(file)) as database:
        database.execute("SELECT 1 FROM tables_table, django_migrations LIMIT 0")
        if damage := sqlite.damage_in(database, "quick_check"):
            raise _not_a_backup(damage)
        is_live = database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        if is_live and not database.execute("SELECT 1 FROM tables_table").fetchone():
            raise Unusable("It holds no tables. They may be in a -wal file that was left behind.")
        database.execute("PRAGMA journal_mode=DELETE")


def _not_a_backup(detail: object) -> Unusable:
    return Unusable(f"It is not a backup of Spieltisch, or it is damaged ({detail}).")


@contextmanager
def _opened(file: Path, alias: str) -> Iterator[BaseDatabaseWrapper]:
    handler = ConnectionHandler({"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": file}})
    connections[alias] = database = handler["default"].copy(alias)
    try:
        yield database
    finally:
        database.close()
        del connections[alias]
