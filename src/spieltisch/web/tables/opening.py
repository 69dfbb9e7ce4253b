"""Opening a table: a game or its rematch."""

import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from spieltisch.catalog import GAMES
from spieltisch.core.files import MOST_ACTIONS, MOST_BYTES
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.web.common.errors import Forbidden
from spieltisch.web.common.limits import count_new_table
from spieltisch.web.database.transactions import storing
from spieltisch.web.tables.access import Access, give_key
from spieltisch.web.tables.changes import announce, too_long
from spieltisch.web.tables.history import History
from spieltisch.web.tables.loading import LoadedTable, remember
from spieltisch.web.tables.models import Key, Seat, Table, locking
from spieltisch.web.tables.moves import skip_forced

log = logging.getLogger(__name__)


class Occupant(NamedTuple):
    kind: str
    level: str = ""

    def check(self, game: str) -> None:
        if self.kind == Seat.Kind.BOT:
            GAMES[game].check_level(self.level)


HERE = Occupant(Seat.Kind.HERE)
REMOTE = Occupant(Seat.Kind.REMOTE)
OPEN = Occupant(Seat.Kind.OPEN)


def bot_at(level: str) -> Occupant:
    return Occupant(Seat.Kind.BOT, level)


def open_game(
    match: Match, occupants: Sequence[Occupant], browser: str = "", **fields: Any
) -> Table:
    """A game that goes on from `match`. `browser` becomes its host; `fields` are the `Table`'s."""
    match = match.copy()
    skip_forced(match)
    count_new_table(len(match.steps))
    record = match.record()
    if len(record["actions"]) > MOST_ACTIONS or len(msgspec.json.encode(record)) > MOST_BYTES:
        raise too_long()  # its download would not open again
    table = create_table(match, occupants, browser, record=record, **fields)
    remember(table, History.of_match(match, table.created))
    announce(table.id)
    return table


def create_table(match: Match, occupants: Sequence[Occupant], browser: str, **fields: Any) -> Table:
    for occupant in occupants:
        occupant.check(match.rules.name)
    started, to_act = OPEN not in occupants, match.to_act
    can_move = started and len(match.steps) <= MOST_ACTIONS
    with storing():
        table = Table.objects.create(
            game=match.rules.name,
            started=started,
            to_act=to_act,
            waits_for_bot=can_move and to_act is not None and bool(occupants[to_act].level),
            **fields,
        )
        Seat.objects.bulk_create(
            Seat(table=table, number=number, name=name, kind=occupant.kind, level=occupant.level)
            for number, (name, occupant) in enumerate(zip(match.players, occupants, strict=True))
        )
        if browser:
            give_key(browser, table.id, table.host_token)
    log.info("table %s opened: %s, %d seats", table.id, table.game, len(occupants))
    return table


def rematch(loaded: LoadedTable, access: Access) -> Table:
    """The same people, bots and options. Whoever asks first opens it, and all keep their seats."""
    access.check_at_table()
    if not loaded.match.is_over:
        raise Forbidden(_("A rematch can follow only a finished game."))
    with locking(loaded.table.id):
        old = Table.objects.get(id=loaded.table.id)
        if old.rematch is None:
            old.rematch = _open_again(loaded)
            old.revision += 1
            old.save(update_fields=["rematch", "revision"])
    announce(old.id)
    announce(old.rematch.id)
    return old.rematch


def _open_again(loaded: LoadedTable) -> Table:
    old, played = loaded.table, loaded.match
    match = Match.start(played.rules, played.players, options=played.options)
    occupants = [Occupant(seat.kind, seat.level) for seat in loaded.seats]
    table = open_game(match, occupants, hints=old.hints)
    tokens = {loaded.seats[seat.number].token: seat.token for seat in table.seats.all()}
    tokens[old.host_token] = table.host_token
    Key.objects.bulk_create(
        Key(player_id=key.player_id, table=table, token=tokens[key.token])
        for key in old.keys.filter(token__in=tokens)
    )
    return table
