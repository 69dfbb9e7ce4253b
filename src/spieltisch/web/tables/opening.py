"""Opening a table: a game or its rematch."""

import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from spieltisch.catalog import GAMES
from spieltisch.core.files import MOST_ACTIONS, MOST_BYTES
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.core.setup import check_new_name
from spieltisch.web.common.errors import Forbidden
from spieltisch.web.common.limits import count_new_table
from spieltisch.web.database.transactions import storing
from spieltisch.web.tables.access import (
    Access,
    give_key,
    give_key_or_keep_it,
    token_in_rematch,
    tokens_of,
)
from spieltisch.web.tables.changes import announce, too_long
from spieltisch.web.tables.history import History
from spieltisch.web.tables.loading import LoadedTable, load, remember
from spieltisch.web.tables.models import Key, Seat, Table, locking, new_id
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


def table_name(typed: str) -> str:
    """Empty for none."""
    return check_new_name(typed, []) if typed.strip() else ""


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


def follow_rematches(browser: str, table: Table) -> None:
    """A link that reached this browser only after a rematch had opened holds there too."""
    while table.rematch_id and (tokens := tokens_of(browser, table.id)):
        table = (loaded := load(table.rematch_id)).table
        for token in tokens:
            if not loaded.access([successor := token_in_rematch(token, table.id)]).is_spectator:
                give_key_or_keep_it(browser, table.id, successor)


def _open_again(loaded: LoadedTable) -> Table:
    old, played = loaded.table, loaded.match
    match = Match.start(played.rules, played.players, options=played.options)
    occupants = [Occupant(seat.kind, seat.level) for seat in loaded.seats]
    table_id = new_id()
    held = old.host_token, *(seat.token for seat in loaded.seats)
    tokens = {token: token_in_rematch(token, table_id) for token in held}
    kept: dict[str, Any] = {"name": old.name, "hints": old.hints, "move_hours": old.move_hours}
    table = open_game(match, occupants, id=table_id, host_token=tokens[old.host_token], **kept)
    for seat in loaded.seats:
        player_id = seat.player_id if seat.is_person else None
        table.seats.filter(number=seat.number).update(token=tokens[seat.token], player=player_id)
    Key.objects.bulk_create(
        Key(player_id=key.player_id, table=table, token=tokens[key.token])
        for key in old.keys.filter(token__in=tokens).order_by("id")
    )
    return table
