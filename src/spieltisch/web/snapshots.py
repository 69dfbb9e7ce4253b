"""Backups. Whatever the database, a backup is a SQLite file, so migrations keep old ones usable."""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Max, Model
from django.db.models.functions import Greatest
from django.db.utils import ConnectionHandler
from django.utils import timezone

BACKUP, DRAFT = "backup", "draft"  # both are open when a restore saves what it replaces


class Unusable(Exception):
    """A database or a backup that this release cannot work with."""


def pending_migrations(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationExecutor(database).loader
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise Unusable("It was written by a newer Spieltisch, so upgrade this one first.")
    return bool(loader.disk_migrations.keys() - loader.applied_migrations.keys())


def migrate(database: BaseDatabaseWrapper, to: Iterable[tuple[str, str]] | None = None) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(executor.loader.graph.leaf_nodes() if to is None else list(to))


def write_snapshot(target: Path) -> None:
    """Everything as it stood at one moment, while play goes on: the whole file or none of it."""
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
            _copy(loader.project_state(list(latest)).apps.get_models(), connection.alias, DRAFT)


@contextmanager
def read_snapshot(source: Path) -> Iterator[None]:
    """Check a backup, and open an up-to-date copy of it as the database `BACKUP`."""
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(source, Path(folder, "backup")))
        _check(copy)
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
    with transaction.atomic(), connection.cursor() as cursor:
        # Every revision must pass those that open pages hold, or they would not be drawn again.
        held = tables.aggregate(highest=Max("revision", default=0))["highest"]
        for statement in connection.ops.sql_flush(no_style(), names):
            cursor.execute(statement)
        _copy(models, BACKUP, connection.alias)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        tables.update(restored=timezone.now(), revision=Greatest("revision", held) + 1)


def _check(file: Path) -> None:
    try:
        with closing(sqlite3.connect(file)) as database:
            database.execute("SELECT 1 FROM tables_table, django_migrations LIMIT 0")
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        detail = verdict.splitlines()[-1]
        raise Unusable(f"It is not a backup of Spieltisch, or it is damaged ({detail}).")


@contextmanager
def _opened(file: Path, alias: str) -> Iterator[BaseDatabaseWrapper]:
    handler = ConnectionHandler({"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": file}})
    connections[alias] = database = handler["default"].copy(alias)
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


def _copy(models: Iterable[type[Model]], source: str, target: str) -> None:
    for model in models:
        rows = model._base_manager.using(source).order_by().iterator(1000)
        while batch := list(islice(rows, 1000)):
            model._base_manager.using(target).bulk_create(batch)
