"""`easy` takes what pays most today. It looks neither at the next round nor at who goes next."""

from random import Random

from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Done, Give, Lay, Plague, PlayCard, Sell, Take
from spieltisch.salamanca.board import NEIGHBOURS
from spieltisch.salamanca.bots.base import Player
from spieltisch.salamanca.bots.cards import rank
from spieltisch.salamanca.bots.stacks import appetite_now, contents, time_is_short
from spieltisch.salamanca.bots.survey import COLOUR, empty_cells, holdings, survey
from spieltisch.salamanca.bots.turns import step
from spieltisch.salamanca.bots.valuation import position
from spieltisch.salamanca.components import BUILDINGS, CELL_NUMBERS, SPACES
from spieltisch.salamanca.estates import estate_value, land_value
from spieltisch.salamanca.rules.cards import playable
from spieltisch.salamanca.state import Stage, State
from spieltisch.salamanca.view import SalamancaView

GOOD_PRICE = 9
WORTH_HURRYING = 2


class Easy(Player):
    def decide(self, view: SalamancaView, chance: Random) -> Action:
        state, actions = position(view), list(view.legal_actions)
        chance.shuffle(actions)
        if state.stage is Stage.CARD:
            return PlayCard(_card(state))
        if state.stage is Stage.GIVE:
            return Give(min(state.hands[state.seat], key=lambda card: rank(state, card)))
        if state.stage is Stage.ACTION:
            return max(actions, key=lambda action: _gain(state, action))
        sales = [action for action in actions if isinstance(action, Sell)]
        sale = max(sales, key=lambda sale: _price(state, sale), default=None)
        if state.held:
            tile = min(state.held, key=lambda tile: _laying_order(state, tile))
            needs_squire = tile in BUILDINGS and not state.free_squires(state.seat)
            return sale if sale and needs_squire else _lay(state, tile, actions)
        if sale and (time_is_short(state) or _price(state, sale) >= GOOD_PRICE):
            return sale
        bonuses = [action for action in actions if isinstance(action, Plague)]
        return max([Done(), *bonuses], key=lambda action: _gain(state, action))


def _card(state: State) -> int:
    wants = appetite_now(state, state.seat)
    best = max(wants.gain(contents(stack))[0] for stack in state.display)
    pick = max if best >= WORTH_HURRYING or state.closing else min
    return pick(playable(state), key=lambda card: rank(state, card))


def _gain(state: State, action: Action) -> float:
    """What the action adds at once."""
    match action:
        case Take(space):
            stack = contents(state.display[SPACES.index(space)])
            must_sell = time_is_short(state)
            return appetite_now(state, state.seat).gain(stack)[0] + 0.5 + 10 * must_sell
        case Conde(cell):
            left = state.condes[state.seat]
            given_up = 0 if left is None else land_value(state.board, left) + 2
            return land_value(state.board, CELL_NUMBERS[cell]) - given_up
        case Plague():
            return _standing(step(state, action)) - _standing(state)
    return 0


def _price(state: State, sale: Sell) -> int:
    return estate_value(state.board, CELL_NUMBERS[sale.cell])


def _standing(state: State) -> float:
    rivals = len(state.hands) - 1
    return sum(
        estate.value if estate.seat == state.seat else -estate.value / (rivals + 1)
        for estate in holdings(state)
    )


def _laying_order(state: State, tile: str) -> bool:
    """Buildings first, unless they must wait for the squire that a sale will free."""
    return (tile in BUILDINGS) != bool(state.free_squires(state.seat))


def _lay(state: State, tile: str, actions: list[Action]) -> Lay:
    district, empty = survey(state)[COLOUR[tile]], empty_cells(state.board)

    def merit(lay: Lay) -> tuple[float, ...]:
        cell = CELL_NUMBERS[lay.cell]
        room = (NEIGHBOURS[cell] & empty).bit_count()
        if lay.claim:
            return 1, sum(value for value, border in district.patches if border >> cell & 1), room
        if tile in BUILDINGS:
            return 0, 0, -room
        reached = [estate for estate in district.holdings if estate.reach >> cell & 1]
        mine = sum(e.seat == state.seat or e.cell == state.condes[state.seat] for e in reached)
        return mine, -len(reached), room if mine else -room

    return max((lay for lay in actions if isinstance(lay, Lay) and lay.tile == tile), key=merit)
