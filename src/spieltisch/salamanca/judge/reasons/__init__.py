"""What most sets one line apart from another, told to the mover.

No sentence gives anybody's money or winning chance, or a rival's cards.
"""

from spieltisch.core.judge import Line
from spieltisch.core.language import gettext as _
from spieltisch.core.view import phrase_in
from spieltisch.salamanca.actions import Give, PlayCard
from spieltisch.salamanca.judge.reasons import board, cards, replies
from spieltisch.salamanca.view import SalamancaView
from spieltisch.salamanca.wording.names import doubloons

MOST_FACTS = 2
NOTABLE = 0.5
"""In doubloons."""
NOTABLE_CHANCE = 0.02


def reasons(view: SalamancaView, line: Line, other: Line | None) -> list[str]:
    if other is None:
        if len(view.legal_actions) == 1:
            return [_("You have no other move.")]
        return [_("No other move does better.")]
    this, that = line.detail, other.detail
    if isinstance(line.action, PlayCard | Give):
        found = [*cards.facts(view, this, that)]
    else:
        found = [*board.facts(view, this.plan, that.plan), *replies.facts(view, this, that)]
    side = 1 if (line.chance, line.lead) >= (other.chance, other.lead) else -1
    facts = sorted((fact for fact in found if side * fact.gain > 0), key=lambda f: -abs(f.gain))
    return [*(fact.text for fact in facts[:MOST_FACTS]), _verdict(view, line, other, side)]


def _verdict(view: SalamancaView, line: Line, other: Line, side: int) -> str:
    """Whose final score the choice changes most, in the direction that decides it."""
    seat, changes = line.detail.plan.seat, line.detail.scores - other.detail.scores
    gains = [side * change * (1 if n == seat else -1) for n, change in enumerate(changes)]
    most = max(range(len(gains)), key=lambda n: gains[n] * (1.5 if n == seat else 1))
    is_close = abs(line.chance - other.chance) < NOTABLE_CHANCE
    if is_close and (gains[most] <= NOTABLE or side * (line.lead - other.lead) < NOTABLE):
        message = _("It is about as good as “{move}”.")
    elif gains[most] <= NOTABLE and side > 0:
        message = _("The money is about the same, but you win more often than after “{move}”.")
    elif gains[most] <= NOTABLE:
        message = _("The money is about the same, but you win less often than after “{move}”.")
    elif most == seat and side > 0:
        message = _("You can expect to end with about {amount} more than after “{move}”.")
    elif most == seat:
        message = _("You can expect to end with about {amount} less than after “{move}”.")
    elif side > 0:
        message = _("{player} can expect to end with about {amount} less than after “{move}”.")
    else:
        message = _("{player} can expect to end with about {amount} more than after “{move}”.")
    return message.format(
        amount=doubloons(round(gains[most])),
        player=view.players[most],
        move=phrase_in(other.action, view),
    )
