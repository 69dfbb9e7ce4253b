"""Why a bot makes a move, in one line. The whole table reads it, so it rests on public facts."""

from itertools import chain

from msgspec.structs import replace

from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Give, Lay, Plague, PlayCard, Sell, Swap, Take
from spieltisch.salamanca.components import (
    BUILDINGS,
    CELL_NUMBERS,
    CELLS,
    PLAGUE_OF_CARD,
    SPACES,
    SWAP_CARD,
    TILES,
)
from spieltisch.salamanca.judge.encoding import rank
from spieltisch.salamanca.judge.plans import step, time_is_short
from spieltisch.salamanca.judge.survey import (
    BUILDING_VALUE,
    COLOUR,
    Holding,
    empty_cells,
    holdings,
    survey,
)
from spieltisch.salamanca.rules.payments import earns_income
from spieltisch.salamanca.sampling import known_state, tiles_in_pile
from spieltisch.salamanca.state import State
from spieltisch.salamanca.view import SalamancaView
from spieltisch.salamanca.wording.names import doubloons, plague_name, the_tiles

Change = tuple[Holding, Holding]
"""An estate before and after a move."""


def remark(view: SalamancaView, action: Action) -> str:
    state, seats = known_state(view), len(view.players)
    unseen = tuple(sorted(tiles_in_pile(view).elements()))
    state = replace(state, pile=unseen, hands=((),) * seats, money=(0,) * seats)
    match action:
        case PlayCard(value):
            return _card(state, value)
        case Take(space):
            return _take(state, state.display[SPACES.index(space)])
        case Lay(claim=True):
            return _claim(state, action, view.players)
        case Lay():
            return _lay(state, action, view.players)
        case Sell():
            return _sell(state, action, view.players)
        case Conde(cell):
            return _conde(_estate(state, cell))
        case Plague():
            return _plague(state, action, view.players)
        case Swap(opponent):
            return _("I hope to draw a better card from {player}.").format(
                player=view.players[opponent]
            )
        case Give():
            return _("I give back the card that I can best spare.")
    return _keep(state)


def _card(state: State, card: int) -> str:
    if state.closing and rank(state.options, card) > SWAP_CARD:
        return _("Only the earliest cards still get a turn, so I play for one.")
    if state.closing:
        return _("The game is ending, and I take whatever turn is left.")
    if card in PLAGUE_OF_CARD and _plague_may_pay(state, card):
        plague = plague_name(PLAGUE_OF_CARD[card])
        return _("This card lets me place a plague if that pays: {plague}.").format(plague=plague)
    ahead = sum(
        rank(state.options, other.value) >= rank(state.options, card) for other in state.played
    )
    if rank(state.options, card) <= SWAP_CARD:
        return _("I settle for a later turn, and pass no strong card to my neighbour.")
    if ahead > 1:
        return _("The first turns are gone, and I take the one that is left.")
    gain, stack = max((sum(_gain(state, state.seat, stack)), stack) for stack in state.display)
    if not gain:
        return _("An early turn lets me choose before the others.")
    return _("I want an early turn, with an eye on {tiles}.").format(tiles=the_tiles(stack))


def _plague_may_pay(state: State, card: int) -> bool:
    plague = PLAGUE_OF_CARD[card]
    return any(
        getattr(estate.figures, f"{'lost' if estate.seat == state.seat else 'open'}_to_{plague}")
        > 2
        for estate in holdings(state)
    )


def _gain(state: State, seat: int, stack: tuple[str, ...]) -> tuple[int, int]:
    """The best estate that the seat could found with the stack, and the land that would pay it."""
    building = land = 0
    in_time = len(state.pile) >= len(state.hands) or state.options.final_scoring == "full"
    for tile in stack:
        district = survey(state)[COLOUR[tile]]
        if tile in BUILDINGS:
            worth = BUILDING_VALUE[COLOUR[tile]] + district.figures.site
            building = max(building, worth * in_time)
        elif any(
            estate.figures.room and (estate.seat == seat or estate.cell == state.condes[seat])
            for estate in district.holdings
        ):
            land += TILES[tile].value
    return building, land


def _take(state: State, stack: tuple[str, ...]) -> str:
    building, land = _gain(state, state.seat, stack)
    if building:
        message = _("I can found an estate worth about {amount} with this.")
        return message.format(amount=doubloons(building))
    if land:
        return _("This land fits an estate that pays me.")
    if state.squires[state.seat] and time_is_short(state):
        return _("Time is running out, and only taking a stack lets me sell.")
    if not state.pile and sum(map(bool, state.display)) == 1:
        return _("Taking the last stack ends the game.")
    waiting = {card.seat for card in state.order[state.turn + 1 :]} - {state.seat}
    if any(sum(_gain(state, seat, stack)) for seat in waiting):
        return _("It is of little use to me, but now nobody else gets it.")
    if state.squires[state.seat]:
        return _("Nothing here suits my estates, but taking a stack lets me sell.")
    return _("Nothing here suits me yet, so I choose where these tiles go.")


def _claim(state: State, lay: Lay, players: tuple[str, ...]) -> str:
    after = step(state, lay)
    estate = _estate(after, lay.cell)
    shared = [e.seat for e in holdings(after) if e.seat != state.seat and e.cells & estate.cells]
    if shared:
        message = _("Here I share the land of {player}, for an estate worth {amount}.")
    elif estate.figures.land:
        message = _("Here my new estate is worth {amount} at once.")
    else:
        message = _("I start a new estate, to add land to it later.")
    return message.format(
        player=shared and players[shared[0]], amount=doubloons(estate.figures.value)
    )


def _lay(state: State, lay: Lay, players: tuple[str, ...]) -> str:
    after, cell = step(state, lay), CELL_NUMBERS[lay.cell]
    grown = [(old, new) for old, new in _changes(state, after) if new.cells != old.cells]
    for old, new in grown:
        if new.seat != state.seat:
            continue
        if _earns(after, new) and not _earns(state, old):
            message = _("My estate on {cell} is now large enough to earn income.")
        elif new.figures.value > old.figures.value:
            message = _("This raises my estate on {cell} to {amount}.")
        else:
            message = _("This adds land to my estate on {cell}, for when the rat is gone.")
        return message.format(cell=CELLS[new.cell], amount=doubloons(new.figures.value))
    if any(new.cell == state.condes[state.seat] for _old, new in grown):
        return _("My conde will be paid for this land too.")
    for old, new in _changes(state, after):
        if new.seat == state.seat and new.figures.bridge > old.figures.bridge:
            message = _("One more tile will join this land to my estate on {cell}.")
            return message.format(cell=CELLS[new.cell])
    hemmed = [e.seat for e in holdings(state) if e.seat != state.seat and e.reach >> cell & 1]
    if hemmed and not grown:
        message = _("Here it takes room from the estate of {player}.")
        return message.format(player=players[hemmed[0]])
    if _spoils_a_site(state, after):
        return _("This takes up a cell where somebody could have built.")
    if lay.tile in BUILDINGS and not state.free_squires(state.seat):
        return _("I have no squire for it, so I put it out of the way.")
    if not state.pile and not any(state.display):
        return _("It is one of the last tiles, and makes no difference to me.")
    return _("I have no good use for it now, so it goes where it helps the others least.")


def _spoils_a_site(before: State, after: State) -> bool:
    """Whether a building that is still to come has fewer of the best cells to go to."""
    coming = {COLOUR[tile] for tile in chain(after.pile, *after.display) if tile in BUILDINGS}
    taken = empty_cells(before.board) & ~empty_cells(after.board)
    old, new = survey(before), survey(after)
    return any(
        old[colour].sites == new[colour].sites and cells & taken
        for colour in coming
        for _value, cells in old[colour].sites[:1]
    )


def _sell(state: State, sale: Sell, players: tuple[str, ...]) -> str:
    estate = _estate(state, sale.cell)
    changes = _changes(state, step(state, sale))
    hurt = [
        new.seat
        for old, new in changes
        if new.figures.value < old.figures.value and new.seat != state.seat
    ]
    coming = {card.value for card in state.order[state.turn + 1 :] if card.seat != state.seat}
    if time_is_short(state):
        message = _("I take {amount} now, since an unsold estate is worth nothing at the end.")
    elif BUILDINGS.intersection(state.held) and not state.free_squires(state.seat):
        message = _("I take {amount}, because I need the squire for my new building.")
    elif hurt:
        message = _("I take {amount}, and {player} loses the fertile land that we shared.")
    elif estate.figures.land > 3 and coming & PLAGUE_OF_CARD.keys():
        message = _("I take {amount} before a plague can strike.")
    elif not estate.figures.room:
        message = _("I take {amount}, since this estate has no room to grow.")
    else:
        message = _("I take {amount} while the price holds, and my squire is free again.")
    return message.format(amount=doubloons(estate.figures.value), player=hurt and players[hurt[0]])


def _conde(estate: Holding) -> str:
    if not estate.figures.land:
        return _("I expect this estate to grow, and my conde is then paid for its land.")
    message = _("My conde is paid for this land when it is sold: {amount} as it stands.")
    return message.format(amount=doubloons(estate.figures.land))


def _plague(state: State, plague: Plague, players: tuple[str, ...]) -> str:
    losses = [0] * len(players)
    for old, new in _changes(state, step(state, plague)):
        losses[old.seat] += old.figures.value - new.figures.value
    relief, losses[state.seat] = -losses[state.seat], 0
    harm = max(losses)
    if relief > 0 and harm:
        message = _("This frees my own land, and costs {player} {amount}.")
    elif relief > 0:
        return _("Moving it gives my estates back {amount}.").format(amount=doubloons(relief))
    elif harm:
        message = _("This takes {amount} off the estates of {player}.")
    else:
        return _("I park it where it is least in my way.")
    return message.format(player=players[losses.index(harm)], amount=doubloons(harm))


def _keep(state: State) -> str:
    sellable = [estate for estate in holdings(state) if state.sellable >> estate.cell & 1]
    if not sellable:
        return _("I see nothing to gain from the bonus.")
    if any(_earns(state, estate) for estate in sellable):
        return _("I do not sell, because I earn income while I wait.")
    if any(
        estate.figures.healthy > estate.figures.land or not estate.figures.building
        for estate in sellable
    ):
        return _("I do not sell while a plague holds the price down.")
    if state.options.final_scoring == "full" and not state.pile:
        return _("I need not sell, because the final scoring pays for my estates.")
    return _("I do not sell yet, and hope for a better price.")


def _estate(state: State, cell: str) -> Holding:
    return next(estate for estate in holdings(state) if CELLS[estate.cell] == cell)


def _changes(before: State, after: State) -> list[Change]:
    old = {estate.cell: estate for estate in holdings(before)}
    return [(old[new.cell], new) for new in holdings(after) if new.cell in old]


def _earns(state: State, estate: Holding) -> bool:
    return earns_income(state.board, estate.cell, state.options)
