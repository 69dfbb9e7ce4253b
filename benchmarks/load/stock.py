"""Filling a database with games that the computer has played, a row for each move."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import cycle
from random import Random
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

import spieltisch
from spieltisch.catalog import GAMES
from spieltisch.core.match import Match
from spieltisch.web.club.models import Entry, Rating, Result, Standing
from spieltisch.web.club.seasons import season_of
from spieltisch.web.players.models import Device, Player, session_end
from spieltisch.web.tables.access import give_key
from spieltisch.web.tables.models import Key, Row, Seat, Table, new_token
from spieltisch.web.tables.moves import skip_forced
from spieltisch.web.tables.opening import REMOTE, open_game

NAMES = ["Ann", "Ben", "Cleo", "Dan"]

ScriptedMove = tuple[int, list[dict[str, Any]]]
"""A seat, and its decision with the actions that this forces."""


@dataclass
class Script:
    start: Match
    moves: list[ScriptedMove]


@dataclass
class Stocked:
    id: str
    browsers: list[str]
    to_come: list[ScriptedMove]


def scripts(each: int) -> list[Script]:
    return [_play(game, seed) for seed in range(each) for game in GAMES]


def _play(game: str, seed: int) -> Script:
    match, bot = spieltisch.new(game, NAMES, seed=seed), spieltisch.bot("easy", seed=seed)
    skip_forced(match)
    script = Script(match.copy(), [])
    while (seat := match.to_act) is not None:
        played = len(match.steps)
        match.play(bot.choose(match.view(seat)))
        skip_forced(match)
        script.moves.append((seat, [step.action.as_dict() for step in match.steps[played:]]))
    return script


@transaction.atomic
def in_mid_game(games: list[Script], count: int) -> list[Stocked]:
    """Between 30% and 70% of the way through."""
    chance = Random(1)
    return [_store(games[n % len(games)], chance.uniform(0.3, 0.7)) for n in range(count)]


def _store(script: Script, share: float) -> Stocked:
    version = round(len(script.moves) * share)
    table = _table(script, version)
    browsers = [new_token() for _name in NAMES]
    for browser, seat in zip(browsers, table.seats.all(), strict=True):
        give_key(browser, table.id, seat.token)
    return Stocked(table.id, browsers, script.moves[version:])


def _table(script: Script, version: int) -> Table:
    table = open_game(script.start, [REMOTE] * len(NAMES))
    Row.objects.bulk_create(
        Row(table=table, version=n, kind="move", seat=seat, data={"actions": did, "by": "person"})
        for n, (seat, did) in enumerate(script.moves[:version], start=1)
    )
    to_act = script.moves[version][0] if version < len(script.moves) else None
    stands = {"version": version, "revision": version, "alerted": version, "to_act": to_act}
    Table.objects.filter(id=table.id).update(**stands)
    return table


@transaction.atomic
def players(count: int) -> list[Device]:
    """Every other one shows their results to all."""
    made = [Player(name=f"Player {n}", is_public=n % 2 == 0) for n in range(count)]
    return Device.objects.bulk_create(
        Device(session_key=new_token(), player=player, expire_date=session_end(), label="Browser")
        for player in Player.objects.bulk_create(made)
    )


@transaction.atomic
def finished(games: list[Script], count: int, devices: list[Device]) -> int:
    """Rated ones, among those players. Gives the number of moves stored.

    SQL copies the moves, which is far quicker than the models.
    """
    originals = [Table.objects.get(id=_table(game, len(game.moves)).id) for game in games]
    copied = "game", "record", "version", "revision", "alerted", "to_act"
    ends = (timezone.now() - timedelta(minutes=count - n) for n in range(count))
    tables = Table.objects.bulk_create(
        Table(rated=True, changed=end, **{field: getattr(original, field) for field in copied})
        for original, end in zip(cycle(originals), ends)
    )
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO tables_row (table_id, version, kind, seat, data, created) "
            "SELECT %s, version, kind, seat, data, created FROM tables_row WHERE table_id = %s",
            [(table.id, original.id) for table, original in zip(tables, cycle(originals))],
        )
    for original in originals:
        original.delete()
    _seat_and_score(tables, [device.player for device in devices])
    return sum(table.version for table in tables)


def _seat_and_score(tables: list[Table], everyone: list[Player]) -> None:
    """Places and ratings are drawn by lot."""
    chance, now = Random(1), timezone.now()
    seats, results, entries = [], [], []
    ratings: dict[tuple[Player, str], Rating] = {}
    standings = {player: Standing(player=player, season=season_of(now)) for player in everyone}
    for table in tables:
        result = Result(table=table, game=table.game, rated=True, finished=table.changed)
        results.append(result)
        for n, player in enumerate(chance.sample(everyone, len(NAMES))):
            seats.append(Seat(table=table, number=n, name=NAMES[n], kind="remote", player=player))
            part = {"place": n + 1, "score": 400 - n, "points": len(NAMES) - 1 - n}
            entries.append(Entry(result=result, player=player, name=NAMES[n], **part))
            new = Rating(player=player, game=table.game, mu=chance.gauss(25, 5))
            ratings.setdefault((player, table.game), new).games += 1
            standings[player].games += 1
            standings[player].points += part["points"]
            standings[player].wins += n == 0
    keys = [Key(player=seat.player, table=seat.table, token=seat.token) for seat in seats]
    for rows in seats, keys, results, entries, [*ratings.values()], [*standings.values()]:
        type(rows[0]).objects.bulk_create(rows)
