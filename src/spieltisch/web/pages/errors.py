"""Pages that say what went wrong."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import RequestError
from spieltisch.web.pages.html import render


def error_page(request: HttpRequest, message: object, status: int, **more: Any) -> HttpResponse:
    """As JSON where a program or the page's script is asking."""
    if request.path.startswith("/api/") or "/do/" in request.path:
        response: HttpResponse = JsonResponse({"message": str(message)}, status=status)
    else:
        response = render(request, "error", status, message=message, **more)
    if isinstance(message, RequestError):
        for name, value in message.headers.items():
            response[name] = value
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, _("There is no such page. Was the whole link copied?"), 404)


def server_fault(request: HttpRequest) -> HttpResponse:
    return error_page(request, _("The server ran into a fault. Its log says more."), 500)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("This form has expired, or cookies are blocked. Reload the page and try again.")
    return error_page(request, message, 403)
