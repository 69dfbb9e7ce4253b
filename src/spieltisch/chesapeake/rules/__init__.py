"""The rules, a module for each chapter. This one hands an action to the round it belongs to."""

from collections.abc import Callable
from typing import NamedTuple

from spieltisch.chesapeake.actions import Accept, Decline, DiscardTrain, Pass
from spieltisch.chesapeake.rules import auction, offers, operating, phases, sequence, stock
from spieltisch.chesapeake.rules.reasons import Reason
from spieltisch.chesapeake.rules.transition import Transition
from spieltisch.chesapeake.state import Auction, OperatingRound, State, StockRound
from spieltisch.core.refusals import IllegalAction, Misplay, Refusal, refuse
from spieltisch.core.values import Action, Event


class _Chapter(NamedTuple):
    legal_actions: Callable[[State, int], list[Action]]
    refusal: Callable[[State, int, Action, bool], Refusal | None]
    play: Callable[[Transition, int, Action], None]


_CHAPTERS: dict[type, _Chapter] = {
    Auction: _Chapter(auction.legal_actions, auction.refusal, auction.play),
    StockRound: _Chapter(stock.legal_actions, stock.refusal, stock.play),
    OperatingRound: _Chapter(operating.legal_actions, operating.refusal, operating.play),
}
_NEVER_UNASKED: dict[type, Refusal] = {
    Accept: refuse("C73", Reason.NO_OFFER),
    Decline: refuse("C73", Reason.NO_OFFER),
    DiscardTrain: refuse("C73", Reason.NO_DISCARD_DUE),
}


def legal_actions(state: State) -> list[Action]:
    if state.to_act is None:
        return []
    if state.offer:
        return [Accept(), Decline()]
    if state.discarding:
        return phases.discards(state)
    return _CHAPTERS[type(state.round)].legal_actions(state, state.to_act)


def refusal(state: State, action: Action, imported: bool = False) -> Refusal | None:
    """Why the seat to act may not do that; None if it may."""
    if state.to_act is None:
        return refuse(None, Misplay.GAME_OVER)
    if state.offer:
        return offers.answer_refusal(state.offer, action)
    if state.discarding:
        return phases.discard_refusal(state, action, imported)
    if type(action) in _NEVER_UNASKED:
        return _NEVER_UNASKED[type(action)]
    return _CHAPTERS[type(state.round)].refusal(state, state.to_act, action, imported)


def apply(state: State, action: Action, imported: bool = False) -> tuple[State, list[Event]]:
    if refused := refusal(state, action, imported):
        raise IllegalAction(refused)
    return apply_unchecked(state, action)


def apply_unchecked(state: State, action: Action) -> tuple[State, list[Event]]:
    """For an action that is known to be legal."""
    t, seat = Transition(state), state.to_act
    assert seat is not None
    if state.offer:
        operating.answer(t, seat, state.offer, accepted=isinstance(action, Accept))
    elif isinstance(action, DiscardTrain):
        phases.discard(t, action)
    else:
        _CHAPTERS[type(state.round)].play(t, seat, action)
    to_act = _seek_decider(t)
    if to_act != t.state.to_act:
        t.update(to_act=to_act)
    return t.state, t.events


def _seek_decider(t: Transition) -> int | None:
    """Carry out everything up to the next decision, and say whose it is."""
    while True:
        state = t.state
        if state.offer:
            return offers.asked(state, state.offer)
        if state.discarding:
            return state.corporations[state.discarding[0]].seat
        match state.round:
            case OperatingRound():
                if (seat := operating.seek_decider(t)) is not None:
                    return seat
                sequence.next_turn(t)
            case StockRound():
                if (seat := stock.seek_decider(t)) is not None:
                    return seat
                sequence.end_stock_round(t, state.round.number)
            case Auction():
                if (seat := auction.decider(state)) is not None:
                    return seat
                sequence.begin_stock_round(t, 1)
            case _:
                return None


def forced(state: State) -> Action | None:
    """A pass or a discard that is the only legal action."""
    runs = isinstance(state.round, OperatingRound) and state.turn.step == "run"
    actions = [] if runs else legal_actions(state)  # which spares the search for the best run
    return actions[0] if len(actions) == 1 and isinstance(actions[0], Pass | DiscardTrain) else None
