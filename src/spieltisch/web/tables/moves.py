"""The one way to move, for pages, the API, bots and standing orders alike."""

from collections.abc import Mapping
from typing import Any

from spieltisch.core.files import MOST_ACTIONS
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match, read_action
from spieltisch.core.values import Action, EndGame
from spieltisch.web.common.errors import Forbidden, Stale
from spieltisch.web.tables import rated
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.changes import append
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.rows import By, Moved, Words


def check_turn(loaded: LoadedTable, access: Access, version: int) -> int:
    """The seat to act, provided that it is the caller's and that they have seen this position."""
    if not access.seats:
        raise Forbidden(_("You have no seat at this table."))
    to_act = _seat_to_act(loaded, version)
    if to_act not in access.seats:
        name = loaded.seats[to_act].name
        raise Forbidden(_("The decision is with {player}.").format(player=name))
    return to_act


def play(
    loaded: LoadedTable,
    access: Access,
    version: int,
    action: Action | Mapping[str, Any],
    by: By = By.PERSON,
    reason: Words | None = None,
) -> LoadedTable:
    """Check the seat and the version, apply, and return once the move is on disk.

    Raises `RequestError` or `IllegalAction`, and then nothing has changed.
    """
    match = loaded.match.copy()
    if not isinstance(action, Action):
        action = read_action(match.rules, action)
    if isinstance(action, EndGame):
        # Stopping takes everyone's agreement, for which the host answers.
        access.check_host()
        rated.refuse(loaded.table)
        _seat_to_act(loaded, version)
        by = By.HOST
    else:
        check_turn(loaded, access, version)
    match.advance(action)
    skip_forced(match)
    return store(loaded, match, by, reason)


def skip_forced(match: Match) -> None:
    while not match.is_over and len(match.steps) <= MOST_ACTIONS:
        if (action := match.rules.forced(match.state)) is None:
            return
        match.advance(action)


def store(loaded: LoadedTable, match: Match, by: By, reason: Words | None = None) -> LoadedTable:
    """Store, as one move, the actions by which `match` is ahead of the table."""
    steps = match.steps[loaded.history.played + 1 :]
    moved = Moved([step.action.as_dict() for step in steps if step.action], by, reason)
    pace: dict[str, Any] = {"hurry": False} if by == By.PERSON else {}
    return append(loaded, loaded.match.to_act, moved, **pace)


def _seat_to_act(loaded: LoadedTable, version: int) -> int:
    if version != loaded.table.version:
        raise Stale
    if not loaded.table.started:
        raise Forbidden(_("The game starts when every seat is taken."))
    if (to_act := loaded.match.to_act) is None:
        raise Forbidden(_("The game is over."))
    return to_act
