"""Getting Django and its database ready."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import django
from django.conf import settings
from django.db import connection

from spieltisch.web.snapshots import migrate, pending_migrations, write_snapshot

log = logging.getLogger(__name__)

MIGRATION_LOCK = 0x5350494C


def configure(data: Path | None) -> None:
    if data is not None:
        os.environ["SPIELTISCH_DATA"] = str(data.expanduser().resolve())
    os.environ["DJANGO_SETTINGS_MODULE"] = "spieltisch.web.settings"
    django.setup()


def prepare(data: Path | None) -> None:
    """Configure Django, and create or migrate the database."""
    configure(data)
    bring_up_to_date()


def bring_up_to_date() -> None:
    if connection.vendor == "sqlite":
        _create_privately(Path(connection.settings_dict["NAME"]))
    with _alone():
        if pending_migrations(connection):
            if connection.vendor == "sqlite" and connection.introspection.table_names():
                log.info("upgrading the database; its backup is %s", safety_copy("upgrade"))
            migrate(connection)


def has_database() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return bool(connection.introspection.table_names())


def safety_copy(occasion: str) -> Path:
    """Back all tables up into the data folder."""
    folder: Path = settings.DATA_FOLDER / "backups"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / f"before-{occasion}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3"
    write_snapshot(path)
    return path


def _create_privately(file: Path) -> None:
    """It holds every token and every hand."""
    if not file.exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)


@contextmanager
def _alone() -> Iterator[None]:
    """Of several processes that start together on PostgreSQL, one migrates."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        yield
    finally:
        connection.close()  # which also gives up the lock


def note_address(address: str) -> None:
    """For the links that `spieltisch tables` prints. Serving does not depend on it."""
    with suppress(OSError):
        (settings.DATA_FOLDER / "address").write_text(address)


def last_address() -> str:
    note: Path = settings.DATA_FOLDER / "address"
    return note.read_text() if note.exists() else ""
