"""Private copies in which one browser moves for everyone, knowing only what one seat knows."""

import secrets

from spieltisch.web.tables.changes import locking, start_afresh
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.opening import HERE, open_table
from spieltisch.web.tables.progress import Sample
from spieltisch.web.tables.sitting import Sitting, load


def plan_of(game: Sitting, seat: int | None, browser: str) -> Sitting | None:
    """A browser has one for each seat, since people at one screen do not share their secrets."""
    plans = game.table.plans.filter(keys__browser=browser).values_list("id", "record")
    return next((load(plan_id) for plan_id, sample in plans if sample["seat"] == seat), None)


def begin_plan(game: Sitting, seat: int | None, played: int, browser: str) -> Table:
    """From the position after that many actions. It takes the place of the seat's earlier plan."""
    sample = Sample(version=game.table.version, played=played, seat=seat, seed=secrets.randbits(48))
    # Hints would escape the log of the real game.
    fields = {"record": sample, "hints": game.match.is_over}
    with locking(game.table.id):
        if earlier := plan_of(game, seat, browser):
            start_afresh(earlier.table, **fields)
            return earlier.table
        match, everyone = game.match.at(played), [HERE] * len(game.seats)
        return open_table(
            match, everyone, browser, purpose=Table.Purpose.PLAN, source=game.table, **fields
        )
