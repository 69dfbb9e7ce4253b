"""Creating, checking and migrating the database."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock

from spieltisch.web.database import sqlite
from spieltisch.web.database.backups import safety_copy
from spieltisch.web.database.failures import Cause, Unusable, cause_of
from spieltisch.web.database.health import try_writing
from spieltisch.web.database.schema import migrate, pending_migrations

log = logging.getLogger(__name__)

MIGRATION_LOCK = 0x5350494C


def bring_up_to_date() -> None:
    """Raises `Unusable` for a database that could not keep a game."""
    with _alone_with_sqlite(settings.SQLITE_FILE) if settings.SQLITE_FILE else _alone_with_server():
        if pending_migrations(connection):
            if settings.SQLITE_FILE and connection.introspection.table_names():
                log.info("upgrading the database; its backup is %s", safety_copy("upgrade"))
            migrate(connection)
        try:
            try_writing()
        except Error as error:
            if cause_of(error) != Cause.FULL:  # games can still be looked at
                raise


def has_database() -> bool:
    if settings.SQLITE_FILE:
        _refuse_stray_log(settings.SQLITE_FILE)
        if not settings.SQLITE_FILE.exists():
            return False
    return "tables_table" in connection.introspection.table_names()


@contextmanager
def _alone_with_sqlite(file: Path) -> Iterator[None]:
    """Of several processes that start together, one migrates."""
    connection.close()
    if file.parent.is_file():
        raise Unusable(f"{file.parent} is a file. Name the folder that holds the database.")
    # It holds every token and every hand.
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock")):
        _refuse_stray_log(file)
        if not file.exists():
            file.touch(mode=0o600)
        sqlite.refuse_if_damaged(file)
        try:
            yield
        finally:
            connection.close()


@contextmanager
def _alone_with_server() -> Iterator[None]:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SHOW server_encoding")
            if (encoding := cursor.fetchone()[0]) != "UTF8":
                raise Unusable(
                    f"Its encoding is {encoding}, which cannot hold every name. Make a new one with"
                    " `createdb --encoding=UTF8 --template=template0 --locale=C NAME`, and take"
                    " any tables there with `spieltisch backup` and `restore`."
                )
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield
    finally:
        connection.close()  # which also gives up the lock


def _refuse_stray_log(file: Path) -> None:
    if connection.connection is None and sqlite.has_stray_log(file):
        raise Unusable(
            f"{file.name}-wal holds moves of a database that is no longer here. Put that one back,"
            " or move the -wal file away."
        )
