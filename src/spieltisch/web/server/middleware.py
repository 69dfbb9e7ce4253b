"""What every request passes through. All of it is async, so a waiting request holds no thread."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, cast

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed, SuspiciousOperation
from django.db import Error
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import CsrfViewMiddleware
from django.urls import reverse
from django.utils import translation
from django.utils.decorators import async_only_middleware
from django.utils.deprecation import MiddlewareMixin

from spieltisch.core.language import gettext as _
from spieltisch.core.language import using_language
from spieltisch.core.refusals import RecordError, SetupError
from spieltisch.web.common import limits
from spieltisch.web.common.browsers import BROWSER_COOKIE, browser_in
from spieltisch.web.common.errors import RequestError, TooMany
from spieltisch.web.common.threads import REQUESTS, in_thread
from spieltisch.web.database.health import health
from spieltisch.web.pages.errors import error_page
from spieltisch.web.players.members import NotAMember, check_member
from spieltisch.web.tables.models import new_token

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # The back button must not bring up the hand of whoever held the screen before.
    "Cache-Control": "no-store",
}


@async_only_middleware
def protect(get_response: Handler) -> Handler:
    async def handle(request: HttpRequest) -> HttpResponseBase:
        if settings.GIVEN_ADDRESS:
            try:
                request.get_host()
            except DisallowedHost:  # a proxy's name for this server, such as `game_server`
                request.META["HTTP_HOST"] = settings.GIVEN_ADDRESS.partition("://")[2]
        response = await get_response(request)
        for name, value in HEADERS.items():
            response.setdefault(name, value)
        return response

    return handle


@async_only_middleware
def choose_language(get_response: Handler) -> Handler:
    async def handle(request: HttpRequest) -> HttpResponseBase:
        with using_language(translation.get_language_from_request(request)):
            return await get_response(request)

    return handle


@async_only_middleware
def limit(get_response: Handler) -> Handler:
    async def handle(request: HttpRequest) -> HttpResponseBase:
        try:
            with limits.serving(request.META["REMOTE_ADDR"]):
                if "too_large" in getattr(request, "scope", ()):
                    return error_page(request, limits.too_large(request.path), 413)
                response = await get_response(request)
        except TooMany as error:
            return error_page(request, error, error.status)
        if response.status_code == 405:
            allowed = response["Allow"]
            message = _("This address takes only {methods}.").format(methods=allowed)
            response = error_page(request, message, 405)
            response["Allow"] = allowed
        return response

    return handle


class CheckCsrf(CsrfViewMiddleware):
    """Django's own takes three trips to a thread, only to read, check and set a cookie."""

    async def __acall__(self, request: HttpRequest) -> HttpResponseBase:
        self.process_request(request)
        return self.process_response(request, await cast(Handler, self.get_response)(request))

    async def process_view(self, *arguments: Any) -> Any:  # type: ignore[override]
        return super().process_view(*arguments)


class ExplainFailures(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        if isinstance(error, RequestError):
            return error_page(request, error, error.status)
        if isinstance(error, RecordError | SetupError):
            return error_page(request, error, 422)
        if cause := health.diagnose(error):
            return error_page(request, cause.sentence, 503)
        if isinstance(error, DisallowedHost):
            message = _("The request names no valid host. Behind a proxy, set SPIELTISCH_ADDRESS.")
            return error_page(request, message, 400)
        if isinstance(error, SuspiciousOperation):
            return error_page(request, _("The request has too many or too large fields."), 400)
        return None


@async_only_middleware
def recognise_browser(get_response: Handler) -> Handler:
    async def handle(request: HttpRequest) -> HttpResponseBase:
        request.COOKIES[BROWSER_COOKIE] = browser_in(request.COOKIES) or new_token()
        response = await get_response(request)
        # A form sent from another site comes without the cookie, and must not replace it.
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and response.status_code < 400:
            response.set_cookie(
                BROWSER_COOKIE,
                request.COOKIES[BROWSER_COOKIE],  # which signing in or out replaces
                max_age=settings.SESSION_COOKIE_AGE,
                httponly=True,
                samesite="Lax",
                secure=request.is_secure(),
            )
        return response

    return handle


class AdmitMembers(MiddlewareMixin):
    """Where all must be members, every view is closed but these."""

    OPEN = re.compile(
        r"/(membership|sign-in|language|imprint|privacy|health|offline|worker\.js|app\.webmanifest"
        r"|me/(download|delete|sign-out)?"
        r"|api/.*"  # it has tokens
        r"|t/[^/]+/do/.*)"  # a move can afford no further query, so `admitted` checks
    )

    def __init__(self, get_response: Any) -> None:
        if not settings.MEMBERS_ONLY:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    async def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponseBase | None:
        if self.OPEN.fullmatch(request.path):
            return None
        try:
            await in_thread(REQUESTS, check_member)(browser_in(request.COOKIES))
        except NotAMember:
            onward = {"next": request.get_full_path()} if request.method == "GET" else {}
            return HttpResponseRedirect(reverse("membership", query=onward))
        except Error as error:
            if cause := health.diagnose(error):
                return error_page(request, cause.sentence, 503)
            raise
        return None
