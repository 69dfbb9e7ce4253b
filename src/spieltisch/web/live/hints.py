"""The hard bot's move for a player who asks."""

from collections.abc import Mapping
from typing import NamedTuple

from spieltisch.core.language import gettext as _
from spieltisch.core.match import read_action
from spieltisch.core.values import Action
from spieltisch.web.live.autoplay import consult
from spieltisch.web.live.pools import PEOPLE
from spieltisch.web.tables.changes import append
from spieltisch.web.tables.errors import Forbidden
from spieltisch.web.tables.models import Row
from spieltisch.web.tables.moves import check_turn
from spieltisch.web.tables.sitting import Sitting, Visitor


class Hint(NamedTuple):
    action: Action
    reason: Mapping[str, str]


def give_hint(sitting: Sitting, visitor: Visitor, version: int) -> None:
    """A hint is a row, so that nobody gets one that the log does not show."""
    seat = check_turn(sitting, visitor, version)
    if not sitting.table.hints:
        raise Forbidden(_("The host has switched hints off."))
    if standing_hint(sitting) is None:
        action, reason = PEOPLE.submit(consult, PEOPLE, sitting, "hard").result()
        data = {"action": action.as_dict(), "reason": reason, "name": sitting.seats[seat].name}
        append(sitting, Row.Kind.HINT, seat, data)


def standing_hint(sitting: Sitting) -> Hint | None:
    """The hint for the present decision. It is for the seat to act alone."""
    for note in sitting.progress.notes[-1:]:
        if note.kind == Row.Kind.HINT and note.version == sitting.table.version:
            return Hint(read_action(sitting.match.rules, note.data["action"]), note.data["reason"])
    return None
