"""What most sets one line apart from another, told to the mover.

The figures of the board are those at the end of the turn as the judge would play it. No sentence
gives anybody's money or a rival's cards.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median_low
from typing import NamedTuple

from spieltisch.core.judge import Line
from spieltisch.core.language import gettext as _
from spieltisch.core.language import number
from spieltisch.core.values import phrase
from spieltisch.salamanca.actions import Give, Lay, Plague, PlayCard, Sell, Swap
from spieltisch.salamanca.components import BUILDINGS, CELL_NUMBERS, CELLS, PLAGUE_OF_CARD
from spieltisch.salamanca.judge.encoding import rank
from spieltisch.salamanca.judge.plans import Plan
from spieltisch.salamanca.judge.search import Detail
from spieltisch.salamanca.judge.survey import COLOUR, Holding, holdings, survey
from spieltisch.salamanca.rules.payments import income
from spieltisch.salamanca.rules.rounds import all_tiles_taken
from spieltisch.salamanca.sampling import known_state
from spieltisch.salamanca.state import State
from spieltisch.salamanca.view import SalamancaView
from spieltisch.salamanca.wording.names import (
    a_tile,
    doubloons,
    plague_name,
    the_building,
    tile_names,
)

MOST_FACTS = 2
NOTABLE = 0.5
"""In doubloons."""


class Fact(NamedTuple):
    gain: float
    """Roughly the doubloons by which it speaks for the line, or against it if negative."""
    text: str


def reasons(view: SalamancaView, line: Line, other: Line | None) -> list[str]:
    if other is None:
        if len(view.legal_actions) == 1:
            return [_("You have no other move.")]
        return [_("Your other moves come to the same.")]
    compare = _cards if isinstance(line.action, PlayCard | Give) else _turns
    side = 1 if (line.chance, line.lead) >= (other.chance, other.lead) else -1
    facts = [fact for fact in compare(view, line.detail, other.detail) if side * fact.gain > 0]
    facts.sort(key=lambda fact: -abs(fact.gain))
    return [*(fact.text for fact in facts[:MOST_FACTS]), _verdict(view, line, other, side)]


def _verdict(view: SalamancaView, line: Line, other: Line, side: int) -> str:
    """Whose final score the choice changes most, in the direction that decides it."""
    seat, changes = line.detail.plan.seat, line.detail.scores - other.detail.scores
    gains = [side * change * (1 if n == seat else -1) for n, change in enumerate(changes)]
    most = max(range(len(gains)), key=lambda n: gains[n] * (1.5 if n == seat else 1))
    if gains[most] <= NOTABLE:
        message = _("The difference to “{move}” is less than a doubloon.")
        if max(abs(changes)) >= 1:
            message = _("Your chance is {chance}%, and {other}% after “{move}”.")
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
        move=phrase(other.action, view.players),
        chance=number(round(100 * line.chance, 1)),
        other=number(round(100 * other.chance, 1)),
    )


def _turns(view: SalamancaView, this: Detail, that: Detail) -> Iterator[Fact]:
    before, plan, other = known_state(view), this.plan, that.plan
    yield from _sales(before, plan, other)
    if not all_tiles_taken(plan.state):
        yield from _own_estates(before, plan, other)
        yield from _rivals(view.players, plan, other)
        yield from _income(view.players, plan, other)
        yield from _conde(plan, other)
        yield from _sites(plan, other)
        yield from _claims_to_come(view.players, this, that)
    if isinstance(plan.first, Swap):
        message = _("You can give {player} your weakest card for one of theirs.")
        yield Fact(NOTABLE, message.format(player=view.players[plan.first.opponent]))


def _sale(plan: Plan) -> str | None:
    return next((action.cell for action in plan.actions if isinstance(action, Sell)), None)


def _sales(before: State, plan: Plan, other: Plan) -> Iterator[Fact]:
    price, other_price = (p.state.money[p.seat] - before.money[p.seat] for p in (plan, other))
    sold, kept = _sale(plan), _sale(other)
    if sold and (sold != kept or price != other_price):
        message = _("You can sell {building} on {cell} for {amount}.")
        building = the_building(before.board.tiles[CELL_NUMBERS[sold]])
        text = message.format(building=building, cell=sold, amount=doubloons(price))
        yield Fact(price - other_price if kept else price / 2, text)
        if not kept:  # it may as well have been too early
            yield Fact(-price / 2, text)
    elif kept and not sold:
        message = _("You keep {building} on {cell}, which would fetch {amount} now.")
        building = the_building(before.board.tiles[CELL_NUMBERS[kept]])
        text = message.format(building=building, cell=kept, amount=doubloons(other_price))
        yield from (Fact(other_price / 2, text), Fact(-other_price / 2, text))


def _estates(plan: Plan, seat: int) -> dict[int, Holding]:
    return {estate.cell: estate for estate in holdings(plan.state) if estate.seat == seat}


def _claimed(plan: Plan) -> list[Holding]:
    cells = [CELL_NUMBERS[a.cell] for a in plan.actions if isinstance(a, Lay) and a.claim]
    return [_estates(plan, plan.seat)[cell] for cell in cells]


def _own_estates(before: State, plan: Plan, other: Plan) -> Iterator[Fact]:
    new, other_new = _claimed(plan), _claimed(other)
    worth, other_worth = (sum(e.figures.value for e in each) for each in (new, other_new))
    if new:
        best = max(new, key=lambda estate: estate.figures.value)
        message = _("You can claim {building} on {cell}, worth {amount} by the end of the turn.")
        text = message.format(
            building=a_tile(plan.state.board.tiles[best.cell]),
            cell=CELLS[best.cell],
            amount=doubloons(best.figures.value),
        )
        yield Fact(worth - other_worth or 0.1, text)
    elif other_new:
        message = _("You pass up a new estate worth {amount}.")
        yield Fact(-other_worth, message.format(amount=doubloons(other_worth)))
    ours, theirs = _estates(plan, plan.seat), _estates(other, plan.seat)
    fresh = {estate.cell for estate in new + other_new}
    pairs = [(ours[cell], theirs[cell]) for cell in sorted(ours.keys() & theirs.keys() - fresh)]
    for estate, instead in pairs:
        value, other_value = estate.figures.value, instead.figures.value
        message = _("Your estate on {cell} is then worth {amount} instead of {other}.")
        text = message.format(cell=CELLS[estate.cell], amount=doubloons(value), other=other_value)
        yield Fact(value - other_value, text)
    for estate, instead in pairs + list(zip(new, other_new, strict=False)):
        if estate.figures.value == instead.figures.value:
            yield from _shape(estate, instead)


def _shape(estate: Holding, instead: Holding) -> Iterator[Fact]:
    cell, figures, others = CELLS[estate.cell], estate.figures, instead.figures
    cut, other_cut = (max(f.open_to_poison, f.open_to_locust) for f in (figures, others))
    message = _(
        "Poison or locust could take {amount} off your estate on {cell}, instead of {other}."
    )
    text = message.format(cell=cell, amount=doubloons(cut), other=other_cut)
    yield Fact(0.3 * (other_cut - cut), text)
    if figures.bridge > 1:
        message = _("One more tile would join land worth {amount} to your estate on {cell}.")
        text = message.format(cell=cell, amount=doubloons(figures.bridge))
        yield Fact(0.3 * max(figures.bridge - others.bridge, 0), text)


def _rivals(players: Sequence[str], plan: Plan, other: Plan) -> Iterator[Fact]:
    for seat, player in enumerate(players):
        if seat != plan.seat:
            value, other_value = (
                sum(estate.figures.value for estate in _estates(each, seat).values())
                for each in (plan, other)
            )
            message = _("The estates of {player} are then worth {amount} instead of {other}.")
            text = message.format(player=player, amount=doubloons(value), other=other_value)
            yield Fact((other_value - value) / (len(players) - 1) ** 0.5, text)


def _income(players: Sequence[str], plan: Plan, other: Plan) -> Iterator[Fact]:
    for seat, player in enumerate(players):
        amount, other_amount = (
            sum(paid.amount for paid in income(each.state) if paid.seat == seat)
            for each in (plan, other)
        )
        if seat == plan.seat:
            message, stake = _("Your income is then {amount} a round instead of {other}."), 2.0
        else:
            message = _("The income of {player} is then {amount} a round instead of {other}.")
            stake = -2 / (len(players) - 1) ** 0.5
        text = message.format(player=player, amount=doubloons(amount), other=other_amount)
        yield Fact(stake * (amount - other_amount), text)


def _conde(plan: Plan, other: Plan) -> Iterator[Fact]:
    host, other_host = (
        next((e for e in holdings(each.state) if e.cell == each.state.condes[each.seat]), None)
        for each in (plan, other)
    )
    if host:
        message = _("Your conde is paid for the land of {cell} when that is sold: {amount} so far.")
        text = message.format(cell=CELLS[host.cell], amount=doubloons(host.figures.land))
        yield Fact(host.figures.land - (other_host.figures.land if other_host else -2), text)


def _sites(plan: Plan, other: Plan) -> Iterator[Fact]:
    """What is left for whoever gets the next building, which is more likely a rival."""
    coming = BUILDINGS.intersection(sum(plan.state.display, plan.state.pile))
    for building in sorted(coming):
        site, other_site = (survey(p.state)[COLOUR[building]].figures.site for p in (plan, other))
        message = _(
            "The best free site for {building} then has land worth {amount} instead of {other}."
        )
        text = message.format(building=a_tile(building), amount=doubloons(site), other=other_site)
        if abs(other_site - site) > 1:
            yield Fact(0.2 * (other_site - site), text)


def _claims_to_come(players: Sequence[str], this: Detail, that: Detail) -> Iterator[Fact]:
    """A building that a rival would get in this round after only one of the two moves."""
    ours, theirs = (
        {
            step.seat: sum(estate.figures.value for estate in _claimed(step))
            for step in detail.playouts[0][1:]
            if step.seat != this.plan.seat and step.state.round == this.plan.state.round
        }
        for detail in (this, that)
    )
    for seat in sorted(ours.keys() | theirs.keys()):
        worth, other_worth = ours.get(seat, 0), theirs.get(seat, 0)
        if other_worth and not worth:
            message = _("Otherwise {player} could claim an estate worth {amount} in this round.")
        elif worth and not other_worth:
            message = _("{player} can then claim an estate worth {amount} in this round.")
        else:
            continue
        text = message.format(player=players[seat], amount=doubloons(worth or other_worth))
        yield Fact((other_worth - worth) / len(players), text)


def _cards(view: SalamancaView, this: Detail, that: Detail) -> Iterator[Fact]:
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
        yield Fact(1.5, deed)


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
            deeds.append(_("You are likely to get: {tiles}.").format(tiles=tile_names(laid)))
        elif isinstance(turn.first, Plague):
            plague = plague_name(PLAGUE_OF_CARD[turn.state.card])
            deeds.append(_("The card lets you place a plague: {plague}.").format(plague=plague))
        elif isinstance(turn.first, Swap):
            deeds.append(_("The card lets you swap a weak card away."))
        else:
            deeds.append(_("You can use the turn to place your conde."))
    return Counter(deeds).most_common(1)[0][0]
