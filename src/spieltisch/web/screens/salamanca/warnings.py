"""The warnings for estates that the end would leave unsold (S42)."""

from spieltisch.core.language import gettext as _
from spieltisch.core.language import ngettext
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Done, Plague, Swap
from spieltisch.salamanca.components import SQUIRES
from spieltisch.salamanca.state import Stage
from spieltisch.salamanca.view import SalamancaView
from spieltisch.web.screens.salamanca.situation import last_round


def _turns_to_come(view: SalamancaView) -> int:
    """The turns that this seat is sure to have after the current one."""
    each_round = len(view.display) // len(view.players)
    later = [card.seat for card in view.order[view.turn + 1 :]]
    if view.closing:
        later = later[: sum(map(bool, view.display)) - (view.stage is Stage.ACTION)]
    return max(0, last_round(view) - view.round) * each_round + later.count(view.seat or 0)


def _unsold(view: SalamancaView) -> int:
    if view.seat is None or view.options.final_scoring == "full":
        return 0
    return SQUIRES - view.free_squires[view.seat]


def reminder(view: SalamancaView) -> str:
    if view.stage is Stage.OVER or not _unsold(view) or _unsold(view) < _turns_to_come(view):
        return ""
    return _("The end is near: unsold estates earn nothing.")


def warning(view: SalamancaView, action: Action) -> str | None:
    """For a move that gives up a sale which no later turn is sure to make up for."""
    may_sell = view.stage is Stage.ACTION or view.sellable
    gives_up = may_sell and isinstance(action, Done | Conde | Plague | Swap)
    if not gives_up or _unsold(view) <= (turns := _turns_to_come(view)):
        return None
    if not turns:
        return _(
            "This may be your last chance to sell, and unsold estates earn nothing at the end."
        )
    return ngettext(
        "You own {estates} estates and are sure of only {turns} more turn, with one sale a turn."
        " Unsold estates earn nothing at the end.",
        "You own {estates} estates and are sure of only {turns} more turns, with one sale a turn."
        " Unsold estates earn nothing at the end.",
        turns,
    ).format(estates=_unsold(view), turns=turns)
