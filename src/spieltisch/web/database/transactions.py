"""The one way to write."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, connection, transaction

from spieltisch.web.database.failures import NotStored
from spieltisch.web.database.health import health


@contextmanager
def storing() -> Iterator[None]:
    """A transaction that is on disk afterwards, or raises `NotStored` with the cause."""
    try:
        with transaction.atomic():
            yield
            if cause := health.lasting_failure():
                raise NotStored(cause)
    except Error as error:
        if cause := health.diagnose(error):
            raise NotStored(cause) from error
        raise
    if not connection.in_atomic_block:
        health.note_success()
