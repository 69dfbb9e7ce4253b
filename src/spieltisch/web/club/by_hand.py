"""Entering the result of a game at a physical table."""

import re
from datetime import UTC, date, datetime, timedelta

from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from spieltisch.catalog import GAMES
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import SetupError
from spieltisch.core.setup import LONGEST_NAME, check_new_name, check_seats
from spieltisch.web.club import results
from spieltisch.web.club.figures import Reader
from spieltisch.web.club.html import TEMPLATES, render
from spieltisch.web.club.models import Entry, Result
from spieltisch.web.common.errors import RequestError
from spieltisch.web.common.limits import count_new_table
from spieltisch.web.pages.account import visitor
from spieltisch.web.players.models import new_id
from spieltisch.web.screens.registry import game_or_404, shown_games

ROWS = 6
EARLIEST = date(2000, 1, 1)


def enter(request: HttpRequest) -> HttpResponse:
    if (player := visitor(request)) is None or not player.name:
        return redirect("me")
    known, problem = {player.id: player.name} | Reader(player).known_players(), None
    if request.method == "POST":
        try:
            result, entries = _read(request.POST, known, player.id)
            count_new_table()
            results.keep(result, entries)
        except IntegrityError:
            pass  # the form was sent twice
        except (RequestError, SetupError) as error:
            problem = error
        if problem is None:
            took_part = any(entry.player_id == player.id for entry in entries)
            return redirect("player", player.id) if took_part else redirect("club")
    usual = {"id": new_id(), "day": timezone.now().date().isoformat(), "player_0": player.id}
    content = TEMPLATES.render(
        "enter",
        csrf=get_token(request),
        sent=request.POST or usual,
        problem=problem,
        games=[(game, GAMES[game].rules.title) for game in shown_games()],
        known=known,
        rows=ROWS,
        longest_name=LONGEST_NAME,
    )
    return render(request, player, _("Enter a result"), content)


def _read(sent: QueryDict, known: dict[str, str], me: str) -> tuple[Result, list[Entry]]:
    rules, entries = game_or_404(sent.get("game", "")), list[Entry]()
    for row in range(ROWS):
        player_id, guest, score = (sent.get(f"{f}_{row}", "") for f in ("player", "guest", "score"))
        if player_id in known:
            if any(entry.player_id == player_id for entry in entries):
                raise RequestError(_("{name} is named twice.").format(name=known[player_id]))
            entries.append(Entry(player_id=player_id, name=known[player_id], score=_score(score)))
        elif player_id or guest or score:
            name = check_new_name(guest, [entry.name for entry in entries])
            entries.append(Entry(name=name, score=_score(score)))
    check_seats(rules, len(entries))
    players = {entry.player_id for entry in entries} - {None}
    if me not in players and not (players and settings.MEMBERS_ONLY):
        raise RequestError(_("You can enter only a game in which you played."))
    if not re.fullmatch("[0-9a-f]{32}", result_id := sent.get("id", "")):
        raise RequestError(_("The server did not understand that. Reload the page."))
    return Result(id=result_id, game=rules.name, finished=_day(sent), by_hand=True), entries


def _score(typed: str) -> int:
    if not re.fullmatch("-?[0-9]{1,7}", typed):
        raise RequestError(_("Every player needs a score, as a whole number."))
    return int(typed)


def _day(sent: QueryDict) -> datetime:
    now = timezone.now()
    try:
        day = date.fromisoformat(sent.get("day", ""))
    except ValueError:
        day = date.min
    if not EARLIEST <= day <= (now + timedelta(hours=14)).date():  # it is today somewhere
        raise RequestError(_("Give the day on which the game was played."))
    return datetime.combine(day, now.time(), UTC) if day <= now.date() else now


@require_POST
def withdraw(request: HttpRequest) -> HttpResponse:
    """Anybody who is named in it may."""
    if (player := visitor(request)) is None:
        return redirect("club")
    for result_id in player.entries.filter(result__by_hand=True).values_list("result", flat=True):
        if result_id == request.POST.get("result"):
            results.withdraw(result_id)
    return redirect("player", player.id)
