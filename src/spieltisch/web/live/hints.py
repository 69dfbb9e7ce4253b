"""The judge's move for a player who asks."""

from django.conf import settings

from spieltisch.catalog import GAMES
from spieltisch.core.language import gettext as _
from spieltisch.core.match import read_action
from spieltisch.web.common.errors import Forbidden, RequestError
from spieltisch.web.live.decisions import Decision, advise
from spieltisch.web.live.pools import PEOPLE
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.changes import append
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.moves import check_turn
from spieltisch.web.tables.rows import HintTaken
from spieltisch.workers import Overrun, WorkerDied


def has_hints(loaded: LoadedTable) -> bool:
    return loaded.table.hints and GAMES[loaded.table.game].judge is not None


def give_hint(loaded: LoadedTable, access: Access, version: int) -> None:
    """A hint is a row, so that nobody gets one that the log does not show."""
    seat = check_turn(loaded, access, version)
    if not has_hints(loaded):
        raise Forbidden(_("The host has switched hints off."))
    if standing_hint(loaded) is None:
        view, patience = loaded.match.view(seat), settings.BOT_PATIENCE
        try:
            action, reason = PEOPLE.submit(
                lambda: PEOPLE.workers.run(patience, advise, view)
            ).result()
        except (Overrun, WorkerDied):
            raise RequestError(_("The computer has found no hint. Try again.")) from None
        append(loaded, seat, HintTaken(action.as_dict(), reason, loaded.seats[seat].name))


def standing_hint(loaded: LoadedTable) -> Decision | None:
    """The hint for the present decision. It is for the seat to act alone."""
    for note in loaded.history.notes_since(loaded.table.version - 1):
        if isinstance(note.data, HintTaken):
            return Decision(read_action(loaded.match.rules, note.data.action), note.data.reason)
    return None
