"""When the computer helps on a board whose game is still running."""

from collections.abc import Collection

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import Forbidden
from spieltisch.web.tables.changes import append
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.rows import Consulted


def _is_contested(game: LoadedTable) -> bool:
    return game.table.purpose == Table.Purpose.PLAY and game.is_running and bool(game.people)


def objection(game: LoadedTable, mine: Collection[int]) -> str:
    """Why somebody with these seats gets no help, if there is a reason."""
    if not _is_contested(game):
        return ""
    if not game.table.hints or game.table.rated:
        return _("Hints are off at this table, so the computer helps only when the game is over.")
    if not mine:  # who may be a player in another window
        return _("Until the game is over, the computer helps only those who play in it.")
    return ""


def must_ask(game: LoadedTable, seat: int) -> bool:
    """Whether the other players have yet to be told, which lasts until the next move."""
    if not _is_contested(game) or len(game.people) == 1:
        return False
    history = game.history
    since = max(history.moves[-1].version if history.moves else 0, history.last_undo)
    notes = history.notes_since(since)
    return not any(isinstance(note.data, Consulted) and note.seat == seat for note in notes)


def consult(game: LoadedTable, mine: Collection[int], seat: int) -> None:
    if refusal := objection(game, mine):
        raise Forbidden(refusal)
    if must_ask(game, seat):
        append(game, seat, Consulted(game.seats[seat].name))
