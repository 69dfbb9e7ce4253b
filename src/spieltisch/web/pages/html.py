"""The site's templates, and a whole page as an answer."""

from datetime import date, datetime, timedelta
from typing import Literal

import segno
from babel.dates import format_date, format_timedelta
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils import timezone

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.web.markup.jinja import Templates


def url(route: str, *parts: object) -> str:
    return reverse(route, args=parts)


def ago(moment: datetime) -> str:
    since = min(moment - timezone.now(), -timedelta(seconds=1))  # the clock may have been set back
    return format_timedelta(since, add_direction=True, locale=language.current())


def day(when: date) -> str:
    return format_date(when, "full", language.current())


def hours(count: int) -> str:
    unit: Literal["day", "hour"] = "hour" if count % 24 else "day"
    locale = language.current()
    return format_timedelta(timedelta(hours=count), unit, threshold=1000, locale=locale)


def legal_pages() -> dict[str, str]:
    """The titles of those that the operator has given."""
    titles = {"imprint": _("Imprint"), "privacy": _("Privacy")}
    return {key: title for key, title in titles.items() if settings.LEGAL_PAGES[key]}


def qr_code(address: str) -> str:
    """As a `data:` address for an image."""
    uri: str = segno.make(address, error="l").svg_data_uri(scale=4, light="white", border=3)
    return uri


TEMPLATES = Templates(
    "spieltisch.web.pages",
    url=url,
    ago=ago,
    day=day,
    hours=hours,
    legal_pages=legal_pages,
    qr_code=qr_code,
)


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
