"""Playing cards, and the turn order that they give (S20-S22)."""

from collections.abc import Sequence

from msgspec.structs import replace

from spieltisch.core.refusals import Refusal, refuse
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import PlayCard
from spieltisch.salamanca.components import CARD_VALUES, FIRST_CARD
from spieltisch.salamanca.events import CardPlayed, OrderSet
from spieltisch.salamanca.options import SalamancaOptions
from spieltisch.salamanca.reasons import Reason
from spieltisch.salamanca.rules.hands import without_card
from spieltisch.salamanca.rules.rounds import Outcome
from spieltisch.salamanca.state import PlayedCard, Stage, State

_PLAYS = {value: PlayCard(value) for value in CARD_VALUES}


def playable(state: State) -> set[int]:
    hand = set(state.hands[state.seat])
    return hand.difference([card.value for card in state.played]) or hand  # S21


def plays(state: State) -> list[Action]:
    return [_PLAYS[value] for value in sorted(playable(state))]


def check(state: State, action: PlayCard) -> Refusal | None:
    if action.value not in state.hands[state.seat]:
        return refuse("S20", Reason.CARD_NOT_HELD)
    if action.value not in playable(state):
        return refuse("S20", Reason.VALUE_PLAYED, value=action.value)
    return None


def play(state: State, action: PlayCard) -> Outcome:
    seat = state.seat
    played = (*state.played, PlayedCard(seat, action.value))
    hands = without_card(state.hands, seat, action.value)
    event = CardPlayed(seat, action.value)
    if len(played) < len(state.display):
        return replace(state, hands=hands, played=played, to_act=(seat + 1) % len(hands)), [event]
    order = turn_order(played, state.options)
    state = replace(
        state, hands=hands, played=played, order=order, stage=Stage.ACTION, to_act=order[0].seat
    )
    return state, [event, OrderSet(order)]


def turn_order(played: Sequence[PlayedCard], options: SalamancaOptions) -> tuple[PlayedCard, ...]:
    # The sort is stable, so a repeated value ranks below the earlier card (S21).
    order = sorted(played, key=lambda card: -card.value)
    values = [card.value for card in order]
    if FIRST_CARD in values and (options.five_first == "always" or values[-1] == FIRST_CARD):
        order.insert(0, order.pop(values.index(FIRST_CARD)))
    return tuple(order)
