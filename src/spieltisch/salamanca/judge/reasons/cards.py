"""Facts on playing or giving a card."""

from collections import Counter
from collections.abc import Iterator
from statistics import median_low

from spieltisch.core.language import gettext as _
from spieltisch.salamanca.actions import Give, Lay, Plague, PlayCard, Swap
from spieltisch.salamanca.components import PLAGUE_OF_CARD
from spieltisch.salamanca.judge.encoding import rank
from spieltisch.salamanca.judge.plans import Plan
from spieltisch.salamanca.judge.reasons.fact import Fact
from spieltisch.salamanca.judge.search import Detail
from spieltisch.salamanca.view import SalamancaView
from spieltisch.salamanca.wording.names import plague_name, the_tiles


def facts(view: SalamancaView, this: Detail, that: Detail) -> Iterator[Fact]:
    card, other = this.plan.first, that.plan.first
    assert isinstance(card, PlayCard | Give) and isinstance(other, PlayCard | Give)
    seat, players = this.plan.seat, view.players
    receiver = view.swapping_with if isinstance(card, Give) else (seat + 1) % len(players)
    assert receiver is not None
    message = _("{player} gets your {card}, and you keep the {other}.")
    text = message.format(player=players[receiver], card=card.value, other=other.value)
    yield Fact(0.1 * (rank(view.options, other.value) - rank(view.options, card.value)), text)
    if isinstance(card, Give):
        return
    turns, other_turns = _own_turns(view, this), _own_turns(view, that)
    if turns and other_turns:
        place, other_place = (
            median_low(turn.state.turn + 1 for turn in each) for each in (turns, other_turns)
        )
        message = _("You can expect turn {place} of this round instead of turn {other}.")
        yield Fact(other_place - place, message.format(place=place, other=other_place))
    elif turns:
        yield Fact(5, _("You can expect one more turn before the game ends."))
    elif other_turns and len(this.playouts[0]) > 1:
        yield Fact(-5, _("The game is likely to end before your turn."))
    if turns and (deed := _likely_deed(turns)) != (other_turns and _likely_deed(other_turns)):
        yield from (Fact(1.5, deed), Fact(-0.5, deed))


def _own_turns(view: SalamancaView, detail: Detail) -> list[Plan]:
    """The turn that the card gave, in each playout that had one."""
    card = detail.plan.state.played[-1]
    return [
        step
        for path in detail.playouts
        for step in path[1:]
        if step.state.round == view.round
        and not isinstance(step.first, PlayCard)
        and step.state.order[step.state.turn] == card
    ]


def _likely_deed(turns: list[Plan]) -> str:
    deeds = []
    for turn in turns:
        if laid := [action.tile for action in turn.actions if isinstance(action, Lay)]:
            deeds.append(_("You are likely to get {tiles}.").format(tiles=the_tiles(sorted(laid))))
        elif isinstance(turn.first, Plague):
            plague = plague_name(PLAGUE_OF_CARD[turn.state.card])
            deeds.append(_("The card lets you place a plague: {plague}.").format(plague=plague))
        elif isinstance(turn.first, Swap):
            deeds.append(_("The card lets you swap a weak card away."))
        else:
            deeds.append(_("You can use the turn to place your conde."))
    return Counter(deeds).most_common(1)[0][0]
