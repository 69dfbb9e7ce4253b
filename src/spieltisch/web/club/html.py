"""The club's templates."""

from datetime import date

from babel.dates import format_date
from django.http import HttpRequest, HttpResponse

from spieltisch.core import language
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.pages import html
from spieltisch.web.players.models import Player


def _short_day(day: date) -> str:
    return format_date(day, locale=language.current())


TEMPLATES = Templates("spieltisch.web.club", url=html.url, hours=html.hours, short_day=_short_day)


def render(
    request: HttpRequest, player: Player | None, title: str, content: str, status: int = 200
) -> HttpResponse:
    context = {"player": player, "title": title, "content": content}
    return html.render(request, "framed", status, stylesheet="club/club.css", **context)
