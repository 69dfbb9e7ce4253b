"""Facts on the board at the end of the turn, as the judge would play it."""

from collections.abc import Iterator, Sequence

from spieltisch.core.language import gettext as _
from spieltisch.core.language import ngettext
from spieltisch.salamanca.actions import Conde, Lay, Plague, Sell, Swap
from spieltisch.salamanca.components import BUILDINGS, CELL_NUMBERS, CELLS, TILES
from spieltisch.salamanca.judge.plans import Plan
from spieltisch.salamanca.judge.reasons.fact import SLIGHT, Fact
from spieltisch.salamanca.judge.survey import COLOUR, Holding, empty_cells, holdings, survey
from spieltisch.salamanca.rules.payments import income
from spieltisch.salamanca.rules.rounds import all_tiles_taken
from spieltisch.salamanca.sampling import known_state
from spieltisch.salamanca.state import State
from spieltisch.salamanca.view import SalamancaView
from spieltisch.salamanca.wording.names import a_tile, doubloons, the_building

LITTLE_ROOM = 4
"""Free cells beside an estate. Beyond so many, more make no difference."""


def facts(view: SalamancaView, plan: Plan, other: Plan) -> Iterator[Fact]:
    before = known_state(view)
    yield from _sales(before, plan, other)
    if not all_tiles_taken(plan.state):
        yield from _conde(plan, other)
        yield from _own_estates(before, plan, other)
        yield from _rivals(view.players, before, plan, other)
        yield from _income(view.players, plan, other)
        yield from _sites(plan, other)
    if isinstance(plan.first, Swap):
        message = _("You draw a card from {player}, and give back one that you can spare.")
        yield Fact(0.5, message.format(player=view.players[plan.first.opponent]))


def sold_for(before: State, plan: Plan) -> int:
    return plan.state.money[plan.seat] - before.money[plan.seat]


def claimed(plan: Plan) -> list[Holding]:
    cells = [CELL_NUMBERS[a.cell] for a in plan.actions if isinstance(a, Lay) and a.claim]
    return [_estates(plan.state, plan.seat)[cell] for cell in cells]


def estates_worth(state: State, seat: int) -> int:
    return sum(estate.figures.value for estate in _estates(state, seat).values())


def host(plan: Plan) -> Holding | None:
    """The estate that the mover's conde is on."""
    return next((e for e in holdings(plan.state) if e.cell == plan.state.condes[plan.seat]), None)


def _estates(state: State, seat: int) -> dict[int, Holding]:
    return {estate.cell: estate for estate in holdings(state) if estate.seat == seat}


def _sale(plan: Plan) -> str | None:
    return next((action.cell for action in plan.actions if isinstance(action, Sell)), None)


def _sales(before: State, plan: Plan, other: Plan) -> Iterator[Fact]:
    price, other_price = sold_for(before, plan), sold_for(before, other)
    sold, kept = _sale(plan), _sale(other)
    if not (cell := sold or kept):
        return
    words = {
        "building": the_building(before.board.tiles[CELL_NUMBERS[cell]]),
        "cell": cell,
        "amount": doubloons(price if sold else other_price),
        "other": other_price,
    }
    if sold == kept:
        message = _("You can sell {building} on {cell} for {amount} instead of {other}.")
        yield Fact(price - other_price, message.format(**words))
    elif sold:
        text = _("You can sell {building} on {cell} for {amount}.").format(**words)
        yield Fact(price - other_price or SLIGHT if kept else price / 2, text)
        if not kept:  # it may as well have been too early
            yield Fact(-price / 2, text)
    else:
        message = _("You keep {building} on {cell} instead of selling it for {amount}.")
        text, weight = message.format(**words), 0.4 if isinstance(other.first, Sell) else 0.05
        yield from (Fact(weight * other_price, text), Fact(-0.4 * other_price, text))
        if isinstance(other.first, Sell):
            yield from _prospects(plan.state, _estates(plan.state, plan.seat)[CELL_NUMBERS[cell]])


def _prospects(state: State, estate: Holding) -> Iterator[Fact]:
    """What speaks for keeping it."""
    figures, cell = estate.figures, CELLS[estate.cell]
    if held_down := figures.healthy - figures.land + figures.lost_to_ruin:
        message = _("Once the plagues move on, your estate on {cell} is worth {amount} more.")
        yield Fact(0.3 * held_down, message.format(cell=cell, amount=doubloons(held_down)))
    to_come = sum(
        TILES[tile].value
        for tile in sum(state.display, state.pile)
        if tile not in BUILDINGS and COLOUR[tile] == figures.colour
    )
    if figures.room and to_come:
        message = _("Land worth {amount} that fits your estate on {cell} is still to come.")
        yield Fact(0.2, message.format(cell=cell, amount=doubloons(to_come)))


def _own_estates(before: State, plan: Plan, other: Plan) -> Iterator[Fact]:
    new, other_new = claimed(plan), claimed(other)
    worth, other_worth = (sum(e.figures.value for e in each) for each in (new, other_new))
    if new:
        best = max(new, key=lambda estate: estate.figures.value)
        message = _("You can claim {building} on {cell}, worth {amount} by the end of the turn.")
        text = message.format(
            building=a_tile(plan.state.board.tiles[best.cell]),
            cell=CELLS[best.cell],
            amount=doubloons(best.figures.value),
        )
        yield Fact(worth - other_worth or SLIGHT, text)
    elif other_new:
        message = _("You pass up a new estate worth {amount}.")
        yield Fact(-other_worth, message.format(amount=doubloons(other_worth)))
    was, ours, theirs = (_estates(each, plan.seat) for each in (before, plan.state, other.state))
    fresh = {estate.cell for estate in new + other_new}
    pairs = [(ours[cell], theirs[cell]) for cell in sorted(ours.keys() & theirs.keys() - fresh)]
    for estate, instead in pairs:
        value, other_value = estate.figures.value, instead.figures.value
        gain: float = value - other_value
        old, first = was[estate.cell].figures.value, plan.first
        is_unrelated = isinstance(first, Lay) and COLOUR[first.tile] != estate.figures.colour
        if not gain and value > old and not is_unrelated:
            message, gain = _("Your estate on {cell} rises from {other} to {amount}."), SLIGHT
            other_value = old
        else:
            message = _("Your estate on {cell} is then worth {amount} instead of {other}.")
        text = message.format(cell=CELLS[estate.cell], amount=doubloons(value), other=other_value)
        yield Fact(gain, text)
    alike = zip(new, other_new, strict=False)
    pairs += [(a, b) for a, b in alike if a.figures.colour == b.figures.colour]
    for estate, instead in pairs:
        yield from _shape(estate, instead)
        room, other_room = _room(plan, estate), _room(other, instead)
        message = ngettext(
            "Your estate on {cell} then has {count} free cell to grow on instead of {other}.",
            "Your estate on {cell} then has {count} free cells to grow on instead of {other}.",
            room,
        )
        text = message.format(cell=CELLS[estate.cell], count=room, other=other_room)
        yield Fact(0.25 * (min(room, LITTLE_ROOM) - min(other_room, LITTLE_ROOM)), text)


def _room(plan: Plan, estate: Holding) -> int:
    return (estate.reach & empty_cells(plan.state.board)).bit_count()


def _shape(estate: Holding, instead: Holding) -> Iterator[Fact]:
    cell, figures, others = CELLS[estate.cell], estate.figures, instead.figures
    if figures.value == others.value:
        cut, other_cut = (max(f.open_to_poison, f.open_to_locust) for f in (figures, others))
        message = _(
            "Poison or locust could take {amount} off your estate on {cell} instead of {other}."
        )
        text = message.format(cell=cell, amount=doubloons(cut), other=other_cut)
        yield Fact(0.3 * (other_cut - cut), text)
    if figures.bridge > 1:
        message = _("One more tile would join land worth {amount} to your estate on {cell}.")
        text = message.format(cell=cell, amount=doubloons(figures.bridge))
        yield Fact(0.3 * max(figures.bridge - others.bridge, 0), text)
    if figures.contested and not others.contested:
        message = _("A rival's sale could take fertile land worth {amount} from {cell}.")
        text = message.format(cell=cell, amount=doubloons(figures.contested))
        yield Fact(-0.3 * figures.contested, text)
    elif others.contested and not figures.contested:
        message = _("Otherwise a rival's sale could take fertile land worth {amount} from you.")
        yield Fact(0.3 * others.contested, message.format(amount=doubloons(others.contested)))
    if figures.land > 1 and others.access and not figures.access:
        message = _("No free cell is then left for a building to share the land of {cell}.")
        yield Fact(0.2 * figures.land, message.format(cell=cell))


def _rivals(players: Sequence[str], before: State, plan: Plan, other: Plan) -> Iterator[Fact]:
    stake = 1 / (len(players) - 1) ** 0.5
    for seat, player in enumerate(players):
        if seat == plan.seat:
            continue
        old, value, other_value = (
            estates_worth(s, seat) for s in (before, plan.state, other.state)
        )
        message = _("{player}'s estates are then worth {amount} instead of {other}.")
        text = message.format(player=player, amount=doubloons(value), other=other_value)
        yield Fact(stake * (other_value - value), text)
        if isinstance(plan.first, Plague) and other_value <= value < old:
            message = _("The plague takes {amount} off {player}'s estates.")
            yield Fact(SLIGHT, message.format(player=player, amount=doubloons(old - value)))
        theirs = _estates(other.state, seat)
        for cell, estate in _estates(plan.state, seat).items():
            room, other_room = _room(plan, estate), _room(other, theirs[cell])
            message = ngettext(
                "{player}'s estate on {cell} then has {count} free cell to grow on "
                "instead of {other}.",
                "{player}'s estate on {cell} then has {count} free cells to grow on "
                "instead of {other}.",
                room,
            )
            text = message.format(player=player, cell=CELLS[cell], count=room, other=other_room)
            yield Fact(0.25 * stake * (min(other_room, LITTLE_ROOM) - min(room, LITTLE_ROOM)), text)


def _income(players: Sequence[str], plan: Plan, other: Plan) -> Iterator[Fact]:
    for seat, player in enumerate(players):
        amount, other_amount = (
            sum(paid.amount for paid in income(each.state) if paid.seat == seat)
            for each in (plan, other)
        )
        if seat == plan.seat:
            message, stake = _("Your income is then {amount} a round instead of {other}."), 2.0
        else:
            message = _("{player}'s income is then {amount} a round instead of {other}.")
            stake = -2 / (len(players) - 1) ** 0.5
        text = message.format(player=player, amount=doubloons(amount), other=other_amount)
        yield Fact(stake * (amount - other_amount), text)


def _conde(plan: Plan, other: Plan) -> Iterator[Fact]:
    if not (estate := host(plan)):
        return
    land, instead = estate.figures.land, host(other)
    if instead and instead.cell == estate.cell:
        message = _("A sale of {cell} would then pay your conde {amount} instead of {other}.")
        gain: float = land - instead.figures.land
    else:
        message = _("When {cell} is sold, your conde is paid for its land: {amount} so far.")
        gain = land - instead.figures.land if instead else land + 2
        if isinstance(plan.first, Conde):
            gain = gain or SLIGHT
    other_land = instead.figures.land if instead else 0
    text = message.format(cell=CELLS[estate.cell], amount=doubloons(land), other=other_land)
    yield Fact(gain, text)


def _sites(plan: Plan, other: Plan) -> Iterator[Fact]:
    """What is left for whoever gets the next building, which is more likely a rival."""
    coming = BUILDINGS.intersection(sum(plan.state.display, plan.state.pile))
    for building in sorted(coming):
        site, other_site = (survey(p.state)[COLOUR[building]].figures.site for p in (plan, other))
        message = _(
            "The best free site for {building} then has land worth {amount} instead of {other}."
        )
        text = message.format(building=a_tile(building), amount=doubloons(site), other=other_site)
        yield Fact(0.15 * (other_site - site), text)
