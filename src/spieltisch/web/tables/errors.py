"""Why a table refuses a request, as a sentence and an HTTP status."""

from collections.abc import Mapping

from spieltisch.core.language import gettext as _
from spieltisch.web.database.failures import NotStored as NotStored
from spieltisch.web.database.transactions import storing as storing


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
