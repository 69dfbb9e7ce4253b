"""The legal moves that beginners regret, and what to tell them first."""

from collections.abc import Sequence

from spieltisch.chesapeake.actions import DeclareBankruptcy, Pass, Run, SellShares
from spieltisch.chesapeake.events import PresidentChanged
from spieltisch.chesapeake.routing import revenue
from spieltisch.chesapeake.runs import best_run_of
from spieltisch.chesapeake.state import OperatingRound, State
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action
from spieltisch.web.screens.chesapeake.previews import own_events


def warning(state: State, action: Action, players: Sequence[str]) -> str | None:
    match action:
        case Run():
            return _below_the_best(state, action)
        case Pass() if isinstance(state.round, OperatingRound):
            return _no_train(state)
        case SellShares():
            return _presidency(state, action, players)
        case DeclareBankruptcy():
            return _("Bankruptcy costs you all your cash and ends the game for everyone.")
    return None


def _below_the_best(state: State, run: Run) -> str | None:
    earned = sum(revenue(state.board, state.phase, route) for route in run.routes)
    best = best_run_of(state, state.turn.corporation).revenue
    if earned >= best:
        return None
    message = _("This run earns {earned}, but {best} is possible.")
    return message.format(earned=money(earned), best=money(best))


def _no_train(state: State) -> str | None:
    if state.turn.step != "trains" or state.operating.trains:
        return None
    message = _(
        "The {corporation} has no train. Next time it will earn nothing and its price will fall."
    )
    return message.format(corporation=state.turn.corporation)


def _presidency(state: State, sale: SellShares, players: Sequence[str]) -> str | None:
    for event in own_events(state, sale):
        if isinstance(event, PresidentChanged):
            message = _(
                "This sale makes {player} president of the {corporation}, with its treasury and "
                "its trains."
            )
            return message.format(player=players[event.seat], corporation=event.corporation)
    return None
