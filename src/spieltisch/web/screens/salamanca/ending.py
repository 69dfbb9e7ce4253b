"""How near the end is."""

from spieltisch.core.language import gettext as _
from spieltisch.salamanca.components import PILE_SIZE
from spieltisch.salamanca.state import Stage
from spieltisch.salamanca.view import SalamancaView


def last_round(view: SalamancaView) -> int:
    """The round of the last refill. A closing round may follow."""
    return PILE_SIZE // len(view.display)


def round_name(view: SalamancaView) -> str:
    if view.closing:
        return _("Closing round")
    return _("Round {round}/{last}").format(round=view.round, last=last_round(view))


def turns_to_come(view: SalamancaView) -> int:
    """The turns that this seat is sure to have after the current one."""
    each_round = len(view.display) // len(view.players)
    later = [card.seat for card in view.order[view.turn + 1 :]]
    if view.closing:
        later = later[: sum(map(bool, view.display)) - (view.stage is Stage.ACTION)]
    return max(0, last_round(view) - view.round) * each_round + later.count(view.seat or 0)
