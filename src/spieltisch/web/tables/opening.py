"""Opening a table."""

import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from spieltisch.core.bots import check_level
from spieltisch.core.files import MOST_ACTIONS, MOST_BYTES
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.web.limits import count_new_table
from spieltisch.web.tables.changes import announce, locking
from spieltisch.web.tables.errors import TooLarge, storing
from spieltisch.web.tables.models import Key, Seat, Table
from spieltisch.web.tables.moves import skip_forced
from spieltisch.web.tables.progress import Progress
from spieltisch.web.tables.sitting import remember

log = logging.getLogger(__name__)


class Occupant(NamedTuple):
    kind: str
    level: str = ""


HERE = Occupant(Seat.Kind.HERE)
REMOTE = Occupant(Seat.Kind.REMOTE)
OPEN = Occupant(Seat.Kind.OPEN)


def bot_at(level: str) -> Occupant:
    check_level(level)
    return Occupant(Seat.Kind.BOT, level)


def open_table(
    match: Match, occupants: Sequence[Occupant], browser: str = "", **fields: Any
) -> Table:
    """A table that goes on from `match`. `browser` becomes its host; `fields` are the `Table`'s."""
    count_new_table()
    match = match.copy()
    if "purpose" not in fields:
        skip_forced(match)
    if "record" not in fields:
        fields["record"] = match.record()
        size = len(msgspec.json.encode(fields["record"]))
        if len(match.actions) > MOST_ACTIONS or size > MOST_BYTES:  # its download would not open
            raise TooLarge(_("This game has grown too long for that."))
    started, to_act = OPEN not in occupants, match.to_act
    can_move = started and len(match.actions) < MOST_ACTIONS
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
            give_key(browser, table, table.host_token)
    if table.source_id is None:
        remember(table, Progress.of_match(match, table.created).after([]))
    log.info("table %s opened: %s, %d seats", table.id, table.game, len(occupants))
    announce(table.id)
    return table


def give_key(browser: str, table: Table, token: str) -> None:
    with locking(table.id):
        Key.objects.get_or_create(browser=browser, table=table, token=token)


def open_against_bots(match: Match, seat: int, level: str, browser: str, deal: str) -> Table:
    """Play on from a known position, with bots in the other seats."""
    occupants = [HERE if other == seat else bot_at(level) for other in range(len(match.players))]
    return open_table(match, occupants, browser, deal=deal)
