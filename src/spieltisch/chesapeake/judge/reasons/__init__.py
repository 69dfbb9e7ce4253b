"""Why a move is made, from the figures of the position and the judge's own forecasts.

`stock` and `operating` say what a move does, in words that fit any speaker. `contrasts` says to
"you" what sets it apart from another.
"""

from spieltisch.chesapeake.actions import Accept, Decline, DiscardTrain, Pass
from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.judge.network import Nets
from spieltisch.chesapeake.judge.reasons import operating, stock
from spieltisch.chesapeake.judge.reasons.contrasts import Contrast
from spieltisch.chesapeake.state import OperatingRound, State, StockRound
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.judge import Line
from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action


def explain(appraisal: Appraisal, state: State, action: Action) -> str:
    if state.offer and isinstance(action, Accept | Decline):
        if isinstance(action, Accept):
            line = _("{price} is worth more than keeping it.")
        else:
            line = _("Keeping it is worth more than {price}.")
        return line.format(price=money(state.offer.price))
    if isinstance(action, DiscardTrain):
        return _("This is the train that the {corporation} can best spare.").format(
            corporation=action.corporation
        )
    if isinstance(state.round, OperatingRound):
        return operating.explain(appraisal, state, action)
    if isinstance(state.round, StockRound):
        return stock.explain_trade(appraisal, state, action)
    return stock.explain_bid(state, action)


def reasons(nets: Nets, view: ChesapeakeView, line: Line, other: Line | None) -> list[str]:
    appraisal = Appraisal(nets, view.state)
    sentences = [explain(appraisal, view.state, line.action)]
    if other:
        contrast = Contrast(nets, appraisal, view, line, other)
        if contrast.is_worse and isinstance(line.action, Pass | Accept | Decline):
            sentences = []  # what explains these is a verdict, which holds only for the best move
        sentences = [*contrast.warnings(), *sentences, *contrast.differences()]
    return list(dict.fromkeys(sentences))[:3] or [_("It is nearly as good as the best move.")]
