"""What a rated game does not allow, so that nobody gets help and nobody dodges a loss."""

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import Forbidden
from spieltisch.web.tables.models import Table

USUAL_HOURS = 72
"""For each move. Without any limit, whoever is losing could just stay away."""
MOST_MISSED = 3
"""So many turns in a row count as leaving."""


def is_under_way(table: Table) -> bool:
    return table.rated and table.started and table.to_act is not None


def refuse(table: Table) -> None:
    if table.rated:
        raise Forbidden(_("That is not possible in a rated game."))
