"""Opening a table."""

import logging
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from spieltisch.core.bots import check_level
from spieltisch.core.match import Match
from spieltisch.web.limits import count_new_table
from spieltisch.web.tables.changes import announce
from spieltisch.web.tables.errors import storing
from spieltisch.web.tables.models import Key, Seat, Table
from spieltisch.web.tables.moves import skip_forced
from spieltisch.web.tables.progress import Sample
from spieltisch.web.tables.sitting import Sitting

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
    started, to_act = OPEN not in occupants, match.to_act
    with storing():
        table = Table.objects.create(
            game=match.rules.name,
            started=started,
            to_act=to_act,
            waits_for_bot=started and to_act is not None and bool(occupants[to_act].level),
            **fields,
        )
        Seat.objects.bulk_create(
            Seat(table=table, number=number, name=name, kind=occupant.kind, level=occupant.level)
            for number, (name, occupant) in enumerate(zip(match.players, occupants, strict=True))
        )
        if browser:
            give_key(browser, table, table.host_token)
    log.info("table %s opened: %s, %d seats", table.id, table.game, len(occupants))
    announce(table.id)
    return table


def give_key(browser: str, table: Table, token: str) -> None:
    with storing():
        Key.objects.get_or_create(browser=browser, table=table, token=token)


def open_plan(sitting: Sitting, seat: int | None, played: int, browser: str) -> Table:
    """A private copy in which one browser moves for everyone, knowing only what `seat` knows."""
    seed = secrets.randbits(48)
    sample = Sample(version=sitting.table.version, played=played, seat=seat, seed=seed)
    match = sitting.match.at(played).view(seat).sample(seed)
    with storing():
        sitting.table.plans.filter(keys__browser=browser).delete()
    return open_table(
        match,
        [HERE] * len(sitting.seats),
        browser,
        purpose=Table.Purpose.PLAN,
        source=sitting.table,
        record=sample,
        hints=sitting.match.is_over,  # here they would escape the log of the real game
    )


def open_against_bots(match: Match, seat: int, level: str, browser: str) -> Table:
    """Play on from a known position, with bots in the other seats."""
    occupants = [HERE if other == seat else bot_at(level) for other in range(len(match.players))]
    return open_table(match, occupants, browser, deal=Table.Deal.FILE)
