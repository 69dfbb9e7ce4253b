"""Why a request is refused, as a sentence and an HTTP status."""

from collections.abc import Mapping

from spieltisch.core.language import gettext as _


class RequestError(Exception):
    status = 422
    headers: Mapping[str, str] = {}


class Forbidden(RequestError):
    status = 403


class Missing(RequestError):
    status = 404


class Stale(RequestError):
    status = 409

    def __init__(self) -> None:
        super().__init__(_("The table has changed in the meantime. Look again before you act."))


class TooLarge(RequestError):
    status = 413


class TooMany(RequestError):
    status = 429

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.headers = {"Retry-After": str(int(seconds) + 1)}
