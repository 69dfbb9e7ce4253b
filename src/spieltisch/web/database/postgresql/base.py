import socket
import threading
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import psycopg
from django.db.backends.postgresql import base

_open: WeakSet[psycopg.Connection[Any]] = WeakSet()
_lock = threading.Lock()
_is_silent = threading.Event()


class DatabaseWrapper(base.DatabaseWrapper):
    is_probe = False
    """It goes on trying while the server is silent."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if _is_silent.is_set() and not self.is_probe:
            raise psycopg.OperationalError("PostgreSQL does not answer")
        connection = super().get_new_connection(conn_params)
        with _lock:
            _is_silent.clear()
            _open.add(connection)
        return connection


def hang_up() -> None:
    """End every wait, and refuse new ones until the probe connects. libpq would wait for ever."""
    with _lock:
        _is_silent.set()
        for connection in _open:
            with (
                suppress(psycopg.Error, OSError),
                socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line,
            ):
                line.shutdown(socket.SHUT_RDWR)
