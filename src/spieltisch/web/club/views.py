"""The club's page, and each player's."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.views.decorators.http import require_safe

from spieltisch.catalog import GAMES
from spieltisch.core.language import gettext as _
from spieltisch.web.club import figures, meeting, ratings, seasons
from spieltisch.web.club.html import TEMPLATES, render
from spieltisch.web.club.models import Entry
from spieltisch.web.common.errors import Missing
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.account import own_form, visitor
from spieltisch.web.pages.table.game import GamePage
from spieltisch.web.players import identity
from spieltisch.web.players.models import Device, Player
from spieltisch.web.screens.registry import shown_games


@require_safe
def club(request: HttpRequest) -> HttpResponse:
    player, now = visitor(request), seasons.season_of(timezone.now())
    reader, season = figures.Reader(player), request.GET.get("season", now)
    if not re.fullmatch("2[0-9]{3}-Q[1-4]", season):
        raise Missing(_("There is no such season."))
    most = figures.MOST_LISTED if "all" in request.GET else figures.LEADERS
    leaders = [(GAMES[game].rules.title, reader.leaders(game, most)) for game in shown_games()]
    standings = reader.standings(season, most)
    longest = max(len(standings), *(sum(bool(r["id"]) for r in rows) for _title, rows in leaders))
    content = TEMPLATES.render(
        "club",
        me=reader.id,
        csrf=get_token(request),
        is_hidden=bool(player) and not (settings.MEMBERS_ONLY or (player and player.is_public)),
        open_tables=meeting.draw_open_tables(player),
        ratings=TEMPLATES.part("ratings", leaders=leaders),
        season=season,
        earlier=seasons.beside(season, -1),
        later=season < now and seasons.beside(season, 1),
        standings=TEMPLATES.part("standings", rows=standings),
        counts_by_hand=settings.MEMBERS_ONLY,
        has_more=longest == figures.LEADERS == most,
        results=TEMPLATES.part("results", results=reader.latest_results()),
    )
    return render(request, player, _("Club"), content)


@require_safe
def player_page(request: HttpRequest, player_id: str) -> HttpResponse:
    reader = figures.Reader(me := visitor(request))
    player = me if player_id == reader.id else Player.objects.filter(id=player_id).first()
    record = reader.record_of(player) if player else []
    if player is None or not (record or reader.sees_all_of(player)):
        raise Missing(_("There is no such player, or they keep their results to themselves."))
    is_whole = "all" in request.GET
    results = reader.results_of(player, figures.MOST_LISTED if is_whole else figures.RESULTS)
    opponents = reader.head_to_head(player, figures.MOST_LISTED if is_whole else figures.LEADERS)
    content = TEMPLATES.render(
        "player",
        csrf=get_token(request),
        is_shared_only=not reader.sees_all_of(player),
        record=TEMPLATES.part("record", record=record, opponents=opponents),
        results=TEMPLATES.part("results", results=results),
        has_more=not is_whole and sum(row["games"] for row in record) > len(results),
    )
    return render(request, me, player.name or _("My player"), content)


def draw_outcome(page: GamePage) -> tuple[Html, Html]:
    """At the end of a rated game, whose places need not follow the scores."""
    if page.is_live or not page.table.rated:
        return "", ""
    entries = list(Entry.objects.filter(result__table=page.table).order_by("id"))
    left = page.loaded.names([seat for seat, entry in enumerate(entries) if entry.has_left])
    me, own = identity.player_at(page.client.browser), None
    for entry in entries:
        if me and entry.player_id == me.id and entry.mu is not None:
            rating = ratings.shown(ratings.after(entry, entries).mu)
            own = {"id": me.id, "rating": rating, "change": rating - ratings.shown(entry.mu)}
    return TEMPLATES.part("outcome", own=own, left=left) if own or left else "", ""


def draw_section(device: Device, csrf: str) -> tuple[str, str, Html]:
    context = {"csrf": csrf, "player": device.player, "members_only": settings.MEMBERS_ONLY}
    return "results", _("Results"), TEMPLATES.render("section", **context)


@own_form("results")
def set_public(request: HttpRequest, device: Device) -> None:
    identity.change(device.player, is_public=request.POST.get("public") == "yes")
