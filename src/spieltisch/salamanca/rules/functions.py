"""Action C: the functions of the cards, which are the plagues and the swap (S35-S39)."""

from msgspec.structs import replace

from spieltisch.core.refusals import Refusal, refuse
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Give, Plague, Swap
from spieltisch.salamanca.components import (
    CELL_NUMBERS,
    CELLS,
    PLAGUE_OF_CARD,
    PLAGUE_TILES,
    SWAP_CARD,
)
from spieltisch.salamanca.events import CardDrawn, CardGiven, PlaguePlaced
from spieltisch.salamanca.reasons import Reason
from spieltisch.salamanca.rules.hands import with_card, without_card
from spieltisch.salamanca.rules.rounds import Outcome, end_turn
from spieltisch.salamanca.state import Stage, State

_PLAGUES = [Plague(cell) for cell in CELLS]


def uses(state: State) -> list[Action]:
    """Every way to use the card that gives this turn."""
    if state.card == SWAP_CARD:
        return [Swap(seat) for seat in _opponents(state)]
    if state.card not in PLAGUE_OF_CARD:
        return []
    suits, plagued = PLAGUE_TILES[PLAGUE_OF_CARD[state.card]], state.board.plagued
    return [
        _PLAGUES[cell]
        for cell, tile in enumerate(state.board.tiles)
        if tile in suits and not plagued >> cell & 1
    ]


def _other_card(card: int) -> Refusal:
    if card == SWAP_CARD or card in PLAGUE_OF_CARD:
        return refuse("S35", Reason.OTHER_FUNCTION, value=card)
    return refuse("S39", Reason.NO_FUNCTION, value=card)


def check_plague(state: State, action: Plague) -> Refusal | None:
    plague, cell = PLAGUE_OF_CARD.get(state.card), CELL_NUMBERS.get(action.cell)
    if plague is None:
        return _other_card(state.card)
    if cell is None:
        return refuse("S1", Reason.NO_SUCH_CELL)
    if state.board.tiles[cell] not in PLAGUE_TILES[plague]:
        return refuse("S35", Reason.WRONG_TILE, plague=plague)
    if state.board.plagued >> cell & 1:
        return refuse("S36", Reason.PLAGUE_PRESENT, cell=action.cell)
    return None


def place_plague(state: State, action: Plague) -> Outcome:
    plague, cell, board = PLAGUE_OF_CARD[state.card], CELL_NUMBERS[action.cell], state.board
    origin = board.plagues().get(plague)
    event = PlaguePlaced(
        state.seat,
        plague,
        action.cell,
        board.tiles[cell],
        None if origin is None else CELLS[origin],
    )
    return end_turn(replace(state, board=board.with_plague(plague, cell)), [event])


def _opponents(state: State) -> list[int]:
    return [seat for seat in range(len(state.hands)) if seat != state.to_act]


def check_swap(state: State, action: Swap) -> Refusal | None:
    if state.card != SWAP_CARD:
        return _other_card(state.card)
    if action.opponent not in _opponents(state):
        return refuse("S38", Reason.NO_SUCH_OPPONENT)
    return None


def draw(state: State, action: Swap) -> Outcome:
    hand = state.hands[action.opponent]
    value = hand[state.draws[0] % len(hand)]
    state = replace(
        state,
        hands=without_card(state.hands, action.opponent, value),
        draws=state.draws[1:],
        drawn=value,
        swapping_with=action.opponent,
        sellable=0,  # a bonus comes after any sale (S24)
        stage=Stage.GIVE,
    )
    return state, [CardDrawn(state.seat, action.opponent, value)]


def gifts(state: State) -> list[Action]:
    return [Give(value) for value in dict.fromkeys(state.hands[state.seat])]


def check_give(state: State, action: Give) -> Refusal | None:
    if action.value in state.hands[state.seat]:
        return None
    if action.value == state.drawn:
        return refuse("S38", Reason.GIVES_DRAWN_CARD)
    return refuse("S38", Reason.CARD_NOT_HELD)


def give(state: State, action: Give) -> Outcome:
    seat, opponent = state.seat, state.swapping_with
    assert opponent is not None and state.drawn is not None
    hands = with_card(without_card(state.hands, seat, action.value), seat, state.drawn)
    hands = with_card(hands, opponent, action.value)
    state = replace(state, hands=hands, drawn=None, swapping_with=None)
    return end_turn(state, [CardGiven(seat, opponent, action.value)])
