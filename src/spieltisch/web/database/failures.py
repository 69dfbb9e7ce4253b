"""Why the database fails, in words for players."""

import os
import shutil
import sqlite3
from enum import StrEnum

from django.conf import settings
from django.db import Error, IntegrityError, InterfaceError, OperationalError

from spieltisch.core.language import gettext as _

LEAST_ROOM = 256 * 1024


class Cause(StrEnum):
    """The values are public, in the answer of /health."""

    FULL = "disk full"
    DISK = "disk error"
    READ_ONLY = "read-only"
    DAMAGED = "damaged"
    GONE = "gone"
    BUSY = "busy"
    UNREACHABLE = "unreachable"

    @property
    def sentence(self) -> str:
        return {
            Cause.FULL: _("The server’s disk is full, so it cannot save anything."),
            Cause.DISK: _("The server cannot read or write its disk. It may be full or failing."),
            Cause.READ_ONLY: _("The server is not allowed to write to its database."),
            Cause.DAMAGED: _("The server’s database is damaged, and needs to be restored."),
            Cause.GONE: _("The server’s database was deleted, moved or replaced while it ran."),
            Cause.BUSY: _("The server’s database is busy. Try again in a moment."),
            Cause.UNREACHABLE: _("The server cannot reach its database. Try again in a moment."),
        }[self]


class Unusable(Exception):
    """A database or a backup that this release cannot work with, told to whoever runs it."""


class NotStored(Exception):
    def __init__(self, cause: Cause) -> None:
        super().__init__(cause.sentence)
        self.cause = cause


SQLITE_CODES = {
    sqlite3.SQLITE_FULL: Cause.FULL,
    sqlite3.SQLITE_IOERR: Cause.DISK,
    sqlite3.SQLITE_CANTOPEN: Cause.DISK,
    sqlite3.SQLITE_READONLY: Cause.READ_ONLY,
    sqlite3.SQLITE_CORRUPT: Cause.DAMAGED,
    sqlite3.SQLITE_NOTADB: Cause.DAMAGED,
    sqlite3.SQLITE_BUSY: Cause.BUSY,
}
# The first prefix that fits counts; see "PostgreSQL Error Codes" in its manual.
POSTGRESQL_STATES = {
    ("53100",): Cause.FULL,
    ("58",): Cause.DISK,
    ("25006", "42501"): Cause.READ_ONLY,
    ("XX001", "XX002"): Cause.DAMAGED,
    ("42P01",): Cause.GONE,
    ("08", "57P"): Cause.UNREACHABLE,
    ("40", "53", "55P03", "57014"): Cause.BUSY,
}


def cause_of(error: BaseException) -> Cause | None:
    """None for what is no failure of the database, such as a bug."""
    if isinstance(error, NotStored):
        return error.cause
    if not isinstance(error, Error | sqlite3.Error) or isinstance(error, IntegrityError):
        return None
    origin = error.__cause__ or error
    if isinstance(origin, sqlite3.Error):
        cause = SQLITE_CODES.get(getattr(origin, "sqlite_errorcode", 0) & 0xFF)
        return (cause_in_folder() or cause) if cause == Cause.DISK else cause
    if state := getattr(origin, "sqlstate", None):
        return next((c for start, c in POSTGRESQL_STATES.items() if state.startswith(start)), None)
    return Cause.UNREACHABLE if isinstance(error, OperationalError | InterfaceError) else None


def cause_in_folder() -> Cause | None:
    """SQLite has one code for most trouble with files."""
    file = settings.SQLITE_FILE
    if not file.exists():
        return Cause.GONE
    if not (os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)):
        return Cause.READ_ONLY
    return Cause.FULL if shutil.disk_usage(file).free < LEAST_ROOM else None
