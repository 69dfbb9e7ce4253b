"""Filling a database with games that the computer has played, a row for each move."""

from dataclasses import dataclass
from random import Random
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

import spieltisch
from spieltisch.catalog import GAMES
from spieltisch.core.match import Match
from spieltisch.web.club import results
from spieltisch.web.club.models import Entry, Result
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
    """Rated ones, among those players. Gives the number of moves stored."""
    originals, chance = [_table(script, len(script.moves)) for script in games], Random(1)
    for n in range(count):
        table = originals[n] if n < len(games) else _copy(originals, games, n % len(games))
        seats = list(table.seats.all())
        for seat, device in zip(seats, chance.sample(devices, len(seats)), strict=True):
            seat.player = device.player
        Seat.objects.bulk_update(seats, ["player"])
        Key.objects.bulk_create(Key(player=s.player, table=table, token=s.token) for s in seats)
        entries = [Entry(player=seat.player, score=chance.randrange(500)) for seat in seats]
        result = Result(table=table, game=table.game, rated=True, finished=timezone.now())
        results.keep(result, entries)
    return Row.objects.filter(table__to_act=None).count()


def _copy(originals: list[Table], games: list[Script], number: int) -> Table:
    """SQL copies the moves, which is far quicker than the models."""
    copy = _table(Script(games[number].start, []), 0)
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO tables_row (table_id, version, kind, seat, data, created) "
            "SELECT %s, version, kind, seat, data, created FROM tables_row WHERE table_id = %s",
            [copy.id, originals[number].id],
        )
        Table.objects.filter(id=copy.id).update(version=cursor.rowcount, alerted=cursor.rowcount)
    return copy
