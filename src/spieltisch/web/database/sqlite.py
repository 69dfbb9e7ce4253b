"""The SQLite file. Its latest changes lie in a second file, `-wal`, until a checkpoint."""

import logging
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from spieltisch.web.database.failures import Cause, Unusable, cause_of

log = logging.getLogger(__name__)

CHECKED_AT_ONCE = 8 * 1024 * 1024
"""A larger file is checked while the server already runs, so that it starts no slower."""
CURE = "`spieltisch restore BACKUP --replace` sets it aside and brings a backup back."


def parts(file: Path) -> list[Path]:
    file = file.resolve()
    return [file.with_name(file.name + ending) for ending in ("", "-wal", "-shm")]


def connect(file: Path, mode: str = "rw") -> sqlite3.Connection:
    address = f"{file.resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(address, uri=True, check_same_thread=False)


def has_stray_log(file: Path) -> bool:
    """Whether the `-wal` is another file's. SQLite would delete it, or mix the two.

    Ask before this process connects: closing any handle on a file drops SQLite's locks.
    """
    wal = parts(file)[1]
    if not wal.exists() or not wal.stat().st_size:
        return False
    if not file.exists():
        return True
    with file.open("rb") as opened:
        return opened.read(19)[18:] != b"\x02"  # the header's mark of a file that keeps a log


def damage_in(database: sqlite3.Connection, check: str = "integrity_check") -> str:
    """The first fault that SQLite finds, or ""."""
    try:
        (verdict,) = database.execute(f"PRAGMA {check}(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if cause_of(error) != Cause.DAMAGED:
            raise
        verdict = str(error)
    return "" if verdict == "ok" else str(verdict).splitlines()[-1]


def is_damaged(file: Path) -> bool:
    if has_stray_log(file) or not file.exists():
        return has_stray_log(file)
    with closing(connect(file, "ro")) as database:
        return bool(damage_in(database))


def refuse_if_damaged(file: Path) -> None:
    if file.stat().st_size <= CHECKED_AT_ONCE:
        with closing(connect(file)) as database:
            if damage := damage_in(database):
                raise Unusable(f"It is damaged ({damage}). {CURE}")


class ServedFile:
    """Holds the file open while the server runs, so that its parts stay the same files."""

    def __init__(self, file: Path) -> None:
        self._parts = parts(file)
        self._keeper, self._checker = connect(file), connect(file)
        self._keeper.executescript("PRAGMA fullfsync=ON; PRAGMA schema_version")
        self._identity = self._inodes()
        self.is_damaged = False
        if file.stat().st_size > CHECKED_AT_ONCE:
            threading.Thread(target=self._check, name="integrity", daemon=True).start()

    @property
    def is_gone(self) -> bool:
        """SQLite goes on writing to a deleted file without a word."""
        try:
            return self._inodes() != self._identity
        except OSError:
            return True

    def checkpoint(self) -> None:
        """Keeps a copy of the file alone nearly whole, even after a crash."""
        with suppress(sqlite3.Error):  # nothing is lost: it all stays in the log
            self._keeper.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def make_whole(self) -> None:
        self._checker.interrupt()
        try:
            _busy, logged, moved = self._keeper.execute(
                "PRAGMA wal_checkpoint(TRUNCATE)"
            ).fetchone()
            problem = "another program is using it" if moved < logged or logged < 0 else ""
        except sqlite3.Error as error:
            problem = str(error)
        if problem:
            log.error("%s is whole only together with %s: %s", *self._parts[:2], problem)

    def _inodes(self) -> list[int]:
        return [part.stat().st_ino for part in self._parts]

    def _check(self) -> None:
        with suppress(sqlite3.OperationalError):  # interrupted
            if damage := damage_in(self._checker):
                log.error("%s is damaged (%s). %s", self._parts[0], damage, CURE)
                self.is_damaged = True
