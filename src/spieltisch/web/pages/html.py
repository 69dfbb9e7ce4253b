"""The site's templates, and a whole page as an answer."""

from datetime import datetime, timedelta

import segno
from babel.dates import format_timedelta
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils import timezone

from spieltisch.core import language
from spieltisch.web.markup.jinja import Templates


def url(route: str, *parts: object) -> str:
    return reverse(route, args=parts)


def ago(moment: datetime) -> str:
    since = min(moment - timezone.now(), -timedelta(seconds=1))  # the clock may have been set back
    return format_timedelta(since, add_direction=True, locale=language.current())


def qr_code(address: str) -> str:
    """As a `data:` address for an image."""
    uri: str = segno.make(address, error="l").svg_data_uri(scale=4, light="white", border=3)
    return uri


TEMPLATES = Templates("spieltisch.web.pages", url=url, ago=ago, qr_code=qr_code)


def render(
    request: HttpRequest,
    template: str,
    status: int = 200,
    templates: Templates = TEMPLATES,
    /,
    **context: object,
) -> HttpResponse:
    frame = {"csrf": get_token(request), "here": request.get_full_path()}
    html = templates.render(template, language=language.current(), **frame, **context)
    return HttpResponse(html, status=status)
