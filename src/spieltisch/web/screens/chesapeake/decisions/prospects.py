"""What a tile or a station would do to the best run."""

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.routing import BestRun, best_run
from spieltisch.chesapeake.state import State
from spieltisch.chesapeake.wording.names import money, train_name
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake.consequences import change


def _best(state: State, board: Board) -> BestRun:
    """A corporation with no train is judged by the one that it would buy next."""
    corporation = state.operating
    return best_run(board, corporation.id, corporation.trains or state.new_trains[:1], state.phase)


def revenue_note(state: State, changed: Board) -> str:
    before, after = _best(state, state.board).revenue, _best(state, changed).revenue
    if not (before or after):
        return _("no route yet")
    if state.operating.trains:
        message = _("best run {change}") if after != before else _("best run stays {change}")
    else:
        message = _("a {train} could earn {change}")
    return message.format(change=change(before, after), train=train_name(state.new_trains[0]))


def cost_note(cost: int) -> str:
    return _("costs {cost}").format(cost=money(cost)) if cost else _("costs nothing")
