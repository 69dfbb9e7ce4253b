"""Why a table refuses a request, as a sentence and an HTTP status."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import OperationalError, transaction

from spieltisch.core.language import gettext as _

log = logging.getLogger(__name__)


class TableError(Exception):
    status = 422
    headers: Mapping[str, str] = {}


class Forbidden(TableError):
    status = 403


class Missing(TableError):
    status = 404


class Stale(TableError):
    status = 409

    def __init__(self) -> None:
        super().__init__(_("The table has changed in the meantime. Look again before you act."))


class TooLarge(TableError):
    status = 413


class TooMany(TableError):
    status = 429

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.headers = {"Retry-After": str(int(seconds) + 1)}


class NotStored(TableError):
    status = 503


@contextmanager
def storing() -> Iterator[None]:
    """A transaction that says plainly when it could not be written."""
    try:
        with transaction.atomic():
            yield
    except OperationalError as error:
        log.error("could not write to the database: %s", error)
        message = _("The server could not save this, so nothing has changed. Its disk may be full.")
        raise NotStored(message) from error
