"""A season is a quarter of the year, such as "2027-Q1"."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from django.db.models import F

from spieltisch.web.club.models import Entry, Standing


def season_of(moment: datetime) -> str:
    moment = moment.astimezone(UTC)
    return f"{moment.year}-Q{(moment.month + 2) // 3}"


def beside(season: str, step: int) -> str:
    year, quarter = divmod(int(season[:4]) * 4 + int(season[-1]) - 1 + step, 4)
    return f"{year}-Q{quarter + 1}"


def give_points(entries: Sequence[Entry]) -> None:
    """One for each other player left behind, and half for a tie. Bots and guests give none."""
    players = [entry for entry in entries if entry.player_id]
    for entry in players:
        others = [other.place for other in players if other is not entry]
        points = sum(place > entry.place for place in others) + others.count(entry.place) / 2
        entry.points = points if others else None


def count(entry: Entry, finished: datetime, times: int = 1) -> None:
    """With -1, it is taken out again."""
    if entry.points is None or entry.player_id is None:
        return
    whose: dict[str, Any] = {"player_id": entry.player_id, "season": season_of(finished)}
    Standing.objects.get_or_create(**whose)
    Standing.objects.filter(**whose).update(
        points=F("points") + times * entry.points,
        games=F("games") + times,
        wins=F("wins") + times * (entry.place == 1),
    )
    Standing.objects.filter(**whose, games=0).delete()
