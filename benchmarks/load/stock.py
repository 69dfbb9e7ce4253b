"""Filling a database with games that the computer has played, a row for each move."""

from dataclasses import dataclass
from random import Random
from typing import Any

from django.db import connection, transaction

import spieltisch
from spieltisch.catalog import GAMES
from spieltisch.core.match import Match
from spieltisch.web.tables.access import give_key
from spieltisch.web.tables.models import Row, Table, new_token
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
    table = open_game(script.start, [REMOTE] * len(NAMES))
    Row.objects.bulk_create(
        Row(table=table, version=n, kind="move", seat=seat, data={"actions": did, "by": "person"})
        for n, (seat, did) in enumerate(script.moves[:version], start=1)
    )
    to_come = script.moves[version:]
    to_act = to_come[0][0] if to_come else None
    Table.objects.filter(id=table.id).update(version=version, revision=version, to_act=to_act)
    browsers = [new_token() for _name in NAMES]
    for browser, seat in zip(browsers, table.seats.all(), strict=True):
        give_key(browser, table.id, seat.token)
    return Stocked(table.id, browsers, to_come)


@transaction.atomic
def finished(games: list[Script], count: int) -> int:
    """Gives the number of moves stored. SQL copies them, which is far quicker than the models."""
    originals = [_store(script, 1).id for script in games]
    for n in range(count - len(games)):
        copy = _store(Script(games[n % len(games)].start, []), 1).id
        with connection.cursor() as cursor:
            cursor.execute(
                "INSERT INTO tables_row (table_id, version, kind, seat, data, created) "
                "SELECT %s, version, kind, seat, data, created FROM tables_row WHERE table_id = %s",
                [copy, originals[n % len(games)]],
            )
            Table.objects.filter(id=copy).update(version=cursor.rowcount)
    return Row.objects.filter(table__to_act=None).count()
