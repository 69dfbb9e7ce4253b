"""The course of a turn: what may be done when, the bonus, and its end (S23, S24, S41)."""

from collections.abc import Callable
from typing import TypeVar

from spieltisch.core.refusals import Refusal, refuse
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Done, Give, Lay, Plague, PlayCard, Sell, Swap, Take
from spieltisch.salamanca.reasons import Reason
from spieltisch.salamanca.rules import functions
from spieltisch.salamanca.rules.rounds import Outcome, end_turn
from spieltisch.salamanca.state import Stage, State

ActionT = TypeVar("ActionT", bound=Action)


def check_moment(state: State, kind: type[Action]) -> Refusal | None:
    """Whether an action of that kind can be due at all."""
    if state.stage is Stage.CARD:
        return None if kind is PlayCard else refuse("S20", Reason.CARD_FIRST)
    if state.stage is Stage.GIVE:
        return None if kind is Give else refuse("S38", Reason.GIVE_FIRST)
    if kind is PlayCard:
        return refuse("S20", Reason.CARDS_ARE_DOWN)
    if kind is Give:
        return refuse("S38", Reason.NOTHING_DRAWN)
    if state.stage is Stage.ACTION:
        return _check_before_action(state, kind)
    return _check_after_choosing(state, kind)


def _check_before_action(state: State, kind: type[Action]) -> Refusal | None:
    if kind is Lay:
        return refuse("S27", Reason.TAKE_FIRST)
    if kind is Sell:
        return refuse("S30", Reason.SALE_NEEDS_STACK)
    if kind is Done:
        return refuse("S23", Reason.MUST_ACT)
    if state.closing and kind is not Take:
        return refuse("S41", Reason.MUST_TAKE)
    return None


def _check_after_choosing(state: State, kind: type[Action]) -> Refusal | None:
    if kind is Take or kind is Conde:
        return refuse("S23", Reason.ACTION_USED)
    if kind is Plague or kind is Swap:
        if not state.options.last_player_bonus:
            return refuse("S23", Reason.ACTION_USED)
        if not has_bonus(state):
            return refuse("S24", Reason.NO_BONUS)
        if state.held:
            return refuse("S24", Reason.LAY_FIRST)
    return None


def has_bonus(state: State) -> bool:
    return state.options.last_player_bonus and state.turn == len(state.order) - 1


def bonuses(state: State) -> list[Action]:
    return functions.uses(state) if has_bonus(state) else []


def going_on(effect: Callable[[State, ActionT], Outcome]) -> Callable[[State, ActionT], Outcome]:
    """The effect, after which the turn ends by itself if nothing is left to choose."""

    def play(state: State, action: ActionT) -> Outcome:
        state, events = effect(state, action)
        if state.held or state.sellable or bonuses(state):
            return state, events
        return end_turn(state, events)

    return play


def check_done(state: State, action: Done) -> Refusal | None:
    return refuse("S27", Reason.LAY_FIRST) if state.held else None


def done(state: State, action: Done) -> Outcome:
    return end_turn(state, [])
