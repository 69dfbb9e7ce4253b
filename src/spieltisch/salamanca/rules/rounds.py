"""From one turn to the next, from round to round, and the end (S18, S19, S26, S40-S42)."""

from msgspec.structs import replace

from spieltisch.core.values import Event
from spieltisch.salamanca.events import CardsPassed, GameEnded, RoundStarted
from spieltisch.salamanca.rules.hands import with_card
from spieltisch.salamanca.rules.payments import credited, final_scoring, income
from spieltisch.salamanca.state import Stage, State

Outcome = tuple[State, list[Event]]


def start_round(state: State, events: list[Event]) -> Outcome:
    display = state.display
    refill = state.pile[: len(display)]
    if refill:
        display = tuple([(*stack, tile) for stack, tile in zip(display, refill, strict=True)])
    state = replace(
        state,
        round=state.round + 1,
        closing=not refill,
        display=display,
        pile=state.pile[len(display) :],
        played=(),
        order=(),
        turn=0,
        stage=Stage.CARD,
        to_act=state.leader,
    )
    return state, [*events, RoundStarted(state.round, state.leader, refill)]


def all_tiles_taken(state: State) -> bool:
    return not state.pile and not any(state.display)


def end_turn(state: State, events: list[Event]) -> Outcome:
    if all_tiles_taken(state):
        payments = income(state) + final_scoring(state)
        state = replace(state, money=credited(state.money, payments))
        return end_game(state, [*events, *payments], stopped=False)
    turn = state.turn + 1
    if turn == len(state.order):
        return _end_round(state, events)
    seat = state.order[turn].seat
    return replace(state, turn=turn, to_act=seat, stage=Stage.ACTION, sellable=0), events


def _end_round(state: State, events: list[Event]) -> Outcome:
    payments = income(state)
    hands = state.hands
    for card in state.played:
        hands = with_card(hands, (card.seat + 1) % len(hands), card.value)
    money = credited(state.money, payments)
    state = replace(state, money=money, hands=hands, leader=state.seat, sellable=0)
    return start_round(state, [*events, *payments, CardsPassed(state.played)])


def end_game(state: State, events: list[Event], stopped: bool) -> Outcome:
    state = replace(state, stage=Stage.OVER, to_act=None, sellable=0)
    return state, [*events, GameEnded(state.money, stopped)]
