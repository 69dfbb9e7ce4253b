"""The one way to move, for pages, the API, bots and standing orders alike."""

from collections.abc import Mapping
from typing import Any

from spieltisch.core.files import MOST_ACTIONS
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match, read_action
from spieltisch.core.values import Action, EndGame
from spieltisch.web.tables.changes import append
from spieltisch.web.tables.errors import Forbidden, Stale
from spieltisch.web.tables.models import Row
from spieltisch.web.tables.progress import By
from spieltisch.web.tables.sitting import Sitting, Visitor


def check_turn(sitting: Sitting, visitor: Visitor, version: int) -> int:
    """The seat to act, provided that it is the visitor's and that they have seen this position."""
    if not visitor.seats:
        raise Forbidden(_("You have no seat at this table."))
    to_act = _seat_to_act(sitting, version)
    if to_act not in visitor.seats:
        name = sitting.seats[to_act].name
        raise Forbidden(_("The decision is with {player}.").format(player=name))
    return to_act


def play(
    sitting: Sitting,
    visitor: Visitor,
    version: int,
    action: Action | Mapping[str, Any],
    by: By = By.PERSON,
    reason: Mapping[str, str] | None = None,
) -> Sitting:
    """Check the seat and the version, apply, and return once the move is on disk.

    Raises `TableError` or `IllegalAction`, and then nothing has changed.
    """
    match = sitting.match.copy()
    if not isinstance(action, Action):
        action = read_action(match.rules, action)
    if isinstance(action, EndGame):
        # Stopping takes everyone's agreement (C92), for which the host answers.
        visitor.check_host()
        _seat_to_act(sitting, version)
        by = By.HOST
    else:
        check_turn(sitting, visitor, version)
    match.advance(action)
    skip_forced(match)
    return store(sitting, match, by, reason)


def skip_forced(match: Match) -> None:
    while not match.is_over and len(match.steps) <= MOST_ACTIONS:
        if (action := match.rules.forced(match.state)) is None:
            return
        match.advance(action)


def store(
    sitting: Sitting, match: Match, by: By, reason: Mapping[str, str] | None = None
) -> Sitting:
    """Store, as one move, the actions by which `match` is ahead of the table."""
    actions = [action.as_dict() for action in match.actions[sitting.progress.played :]]
    data = {"actions": actions, "by": by, **({"reason": reason} if reason else {})}
    pace = {"hurry": False} if by == By.PERSON else {}
    return append(sitting, Row.Kind.MOVE, sitting.match.to_act, data, lambda: None, **pace)


def _seat_to_act(sitting: Sitting, version: int) -> int:
    if version != sitting.table.version:
        raise Stale
    if not sitting.table.started:
        raise Forbidden(_("The game starts when every seat is taken."))
    if (to_act := sitting.match.to_act) is None:
        raise Forbidden(_("The game is over."))
    return to_act
