"""Keeping a result, and what follows from it."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db.models import Count

from spieltisch.web.club import ratings, seasons
from spieltisch.web.club.models import Entry, Result
from spieltisch.web.common.errors import RequestError
from spieltisch.web.common.threads import FILES, in_thread
from spieltisch.web.database.health import health
from spieltisch.web.database.transactions import storing
from spieltisch.web.players.models import Player
from spieltisch.web.tables.history import History
from spieltisch.web.tables.loading import load
from spieltisch.web.tables.models import Table, locking
from spieltisch.web.tables.rows import SeatChanged

log = logging.getLogger(__name__)

_BEGUN_ELSEWHERE = Table.Deal.FILE, Table.Deal.GAME, Table.Deal.LESSON


def keep(result: Result, entries: Sequence[Entry], left: Sequence[int | None] = ()) -> None:
    """It gives the places. Equal scores share one, and of the seats `left` the first comes last."""
    merits = [
        (False, left.index(seat)) if seat in left else (True, entry.score)
        for seat, entry in enumerate(entries)
    ]
    for entry, merit in zip(entries, merits, strict=True):
        entry.has_left = not merit[0]
        entry.result, entry.place = result, 1 + sum(other > merit for other in merits)
    _keep_one_each(entries)
    with storing():
        result.save(force_insert=True)
        if result.rated:
            ratings.rate(result.game, entries)
        # Only where all are members does somebody answer for what is entered by hand.
        if result.rated or (result.by_hand and settings.MEMBERS_ONLY):
            seasons.give_points(entries)
        Entry.objects.bulk_create(entries)
        for entry in sorted(entries, key=lambda entry: entry.player_id or ""):
            seasons.count(entry, result.finished)


def _keep_one_each(entries: Sequence[Entry]) -> None:
    """Whoever turns out to have held two seats takes the worse place. The other was a guest's."""
    counted = set()
    for entry in sorted(entries, key=lambda entry: -entry.place):
        if entry.player_id in counted:
            entry.player_id = entry.points = None
        counted.add(entry.player_id)


def withdraw(result_id: str) -> None:
    with storing():
        if result := Result.objects.select_for_update().filter(id=result_id).first():
            for entry in result.entries.order_by("player"):
                seasons.count(entry, result.finished, -1)
            result.delete()


def on_ending(table: Table, history: History, **_signal: Any) -> None:
    if not history.match.is_over:  # reopened by an undo, which no rated game is
        Result.objects.filter(table=table).delete()
    elif table.purpose == Table.Purpose.PLAY and table.deal not in _BEGUN_ELSEWHERE:
        _keep_game(table, history)


def _keep_game(table: Table, history: History) -> None:
    entries = [
        Entry(
            player_id=seat.player_id,
            name=seat.name,
            level="" if seat.player_id else seat.level,
            score=score,
        )
        for seat, score in zip(table.seats.all(), history.match.scores, strict=True)
    ]
    # Once a rated game has begun, a seat changes hands only when its player leaves.
    left = [
        note.seat
        for note in history.notes
        if table.rated and isinstance(note.data, SeatChanged) and note.data.running
    ]
    for seat, entry in enumerate(entries):
        if seat in left and not entry.player_id:  # they are deleted, and were no bot
            entry.name = entry.level = ""
    if any(entry.player_id for entry in entries):
        kept = {"game": table.game, "name": table.name, "rated": table.rated}
        keep(Result(table=table, finished=history.changed, **kept), entries, left)


async def catch_up() -> None:
    """Games that ended before there were results, or before any seat had a player."""
    try:
        for table_id in await in_thread(FILES, _without_result)():
            await in_thread(FILES, _keep_late)(table_id)
    except Exception as error:
        if not health.diagnose(error):
            log.exception("could not add the results of earlier games")


def _without_result() -> list[str]:
    ended = Table.objects.filter(purpose=Table.Purpose.PLAY, to_act=None, result=None)
    played = ended.filter(seats__player__isnull=False).exclude(deal__in=_BEGUN_ELSEWHERE)
    return list(played.values_list("id", flat=True).distinct())


def _keep_late(table_id: str) -> None:
    with suppress(RequestError):
        history, table = (loaded := load(table_id)).history, loaded.table
        with locking(table_id):
            same = Table.objects.filter(id=table_id, version=table.version, result=None)
            if history.match.is_over and same.exists():
                _keep_game(table, history)


def count_again(player: Player, **_signal: Any) -> None:
    twice = player.entries.values("result").annotate(seats=Count("id")).filter(seats__gt=1)
    for row in list(twice):
        entries = list(Entry.objects.filter(result=row["result"]).order_by("id"))
        _keep_one_each(entries)
        own = [entry for entry in entries if entry.player_id in (player.id, None)]
        if any(entry.points is not None for entry in own):
            seasons.give_points(entries)
        Entry.objects.bulk_update(own, ["player", "points"])
    ratings.rate_again(player)
    player.standings.all().delete()
    for entry in player.entries.exclude(points=None).select_related("result"):
        seasons.count(entry, entry.result.finished)


def forget(player: Player, **_signal: Any) -> None:
    """Others keep their results, without the name."""
    with storing():
        others = Entry.objects.exclude(player=None).exclude(player=player).values("result")
        Result.objects.filter(entries__player=player).exclude(id__in=others).delete()
        player.entries.update(name="")


def describe(player: Player) -> dict[str, Any]:
    of_result = ("game", "name", "finished", "rated", "by_hand")
    fields = *(f"result__{name}" for name in of_result), "place", "score", "has_left", "points"
    entries = player.entries.order_by("result__finished").values(*fields)
    return {
        "games": [{k.removeprefix("result__"): v for k, v in row.items()} for row in entries],
        "ratings": {rating.game: ratings.shown(rating.mu) for rating in player.ratings.all()},
        "seasons": list(player.standings.values("season", "points", "games", "wins")),
    }
