"""The rules, a module for each chapter. Listing actions and checking one share their tests."""

from collections.abc import Callable
from typing import Any

from spieltisch.core.refusals import IllegalAction, Misplay, Refusal, refuse
from spieltisch.core.values import Action
from spieltisch.salamanca import actions
from spieltisch.salamanca.rules import cards, conde, functions, laying, selling, turns
from spieltisch.salamanca.rules.rounds import Outcome
from spieltisch.salamanca.state import Stage, State

_Check = Callable[[State, Any], Refusal | None]
_Effect = Callable[[State, Any], Outcome]

_RULES: dict[type[Action], tuple[_Check, _Effect]] = {
    actions.PlayCard: (cards.check, cards.play),
    actions.Take: (laying.check_take, laying.take),
    actions.Lay: (laying.check_lay, turns.going_on(laying.lay)),
    actions.Sell: (selling.check, turns.going_on(selling.sell)),
    actions.Conde: (conde.check, turns.going_on(conde.place)),
    actions.Plague: (functions.check_plague, functions.place_plague),
    actions.Swap: (functions.check_swap, functions.draw),
    actions.Give: (functions.check_give, functions.give),
    actions.Done: (turns.check_done, turns.done),
}


def legal_actions(state: State) -> list[Action]:
    match state.stage:
        case Stage.CARD:
            return cards.plays(state)
        case Stage.LAY:
            return laying.lays(state) + selling.sales(state)
        case Stage.ACTION if state.closing:
            return laying.takes(state)
        case Stage.ACTION:
            return laying.takes(state) + conde.placements(state) + functions.uses(state)
        case Stage.FINISH:
            return [*selling.sales(state), *turns.bonuses(state), actions.Done()]
        case Stage.GIVE:
            return functions.gifts(state)
        case Stage.OVER:
            return []


def refusal(state: State, action: Action) -> Refusal | None:
    """Why the seat to act may not do that, or None if it may."""
    if state.stage is Stage.OVER:
        return refuse(None, Misplay.GAME_OVER)
    check, _effect = _RULES[type(action)]
    return turns.check_moment(state, type(action)) or check(state, action)


def apply(state: State, action: Action) -> Outcome:
    if refused := refusal(state, action):
        raise IllegalAction(refused)
    return apply_unchecked(state, action)


def apply_unchecked(state: State, action: Action) -> Outcome:
    """For search, with an action that is known to be legal."""
    _check, effect = _RULES[type(action)]
    return effect(state, action)
