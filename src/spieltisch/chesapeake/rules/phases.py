"""Trains leaving the bank, and what a new phase brings (C75 to C77)."""

from spieltisch.chesapeake.actions import DiscardTrain
from spieltisch.chesapeake.components import PHASES, Phase
from spieltisch.chesapeake.events import PhaseStarted, TrainDiscarded, TrainExported, TrainsRusted
from spieltisch.chesapeake.rules import privates
from spieltisch.chesapeake.rules.reasons import Reason, unknown
from spieltisch.chesapeake.rules.transition import Transition, without
from spieltisch.chesapeake.state import State
from spieltisch.core.refusals import Refusal, refuse
from spieltisch.core.values import Action

_RANK = {phase: rank for rank, phase in enumerate(PHASES)}
_STARTED_BY = {phase.first_train: phase for phase in PHASES.values()}


def has_begun(state: State, phase: str | None) -> bool:
    return phase is not None and _RANK[state.phase] >= _RANK[phase]


def started_by(state: State, train: str) -> Phase | None:
    """The phase that a new train of that type would start now."""
    phase = _STARTED_BY.get(train)
    return phase if phase and not has_begun(state, phase.id) else None


def next_export(state: State) -> str | None:
    """C77, C87."""
    train = state.new_trains[0]
    return train if train in state.edition.exported_trains else None


def export_train(t: Transition) -> None:
    if train := next_export(t.state):
        t.emit(TrainExported(train))
        take_new_train(t, train)


def take_new_train(t: Transition, train: str) -> None:
    if t.state.edition.train[train].count is not None:
        t.update(new_trains=t.state.new_trains[1:])
    if phase := started_by(t.state, train):
        t.update(phase=phase.id)
        t.emit(PhaseStarted(phase.id))
        for kind in t.state.edition.trains:
            if kind.rusts_in_phase == phase.id:
                _rust(t, kind.id)
        if phase.closes_privates:
            for private in t.state.privates:
                privates.close(t, private)
        _find_discarding(t)


def _rust(t: Transition, train: str) -> None:
    owners: list[str] = []
    for corporation in t.state.corporations.values():
        if train in corporation.trains:
            owners += [corporation.id] * corporation.trains.count(train)
            kept = tuple(other for other in corporation.trains if other != train)
            t.update_corporation(corporation.id, trains=kept)
    t.update(discards=tuple(other for other in t.state.discards if other != train))
    t.emit(TrainsRusted(train, tuple(owners)))


def _find_discarding(t: Transition) -> None:
    limit, corporations = PHASES[t.state.phase].train_limit, t.state.corporations.values()
    t.update(discarding=tuple(c.id for c in corporations if len(c.trains) > limit))


def discards(state: State) -> list[Action]:
    name = state.discarding[0]
    return [DiscardTrain(name, train) for train in dict.fromkeys(state.corporations[name].trains)]


def discard_refusal(state: State, action: Action, imported: bool) -> Refusal | None:
    """A record may discard in any order (C76)."""
    asked = state.discarding if imported else state.discarding[:1]
    if not isinstance(action, DiscardTrain) or action.corporation not in asked:
        limit = PHASES[state.phase].train_limit
        return refuse("C76", Reason.DISCARD_FIRST, corporation=asked[0], limit=limit)
    if action.train not in state.edition.train:
        return unknown("C76", Reason.UNKNOWN_TRAIN, action.train)
    if action.train not in state.corporations[action.corporation].trains:
        return refuse(
            "C76", Reason.NO_SUCH_TRAIN, corporation=action.corporation, train=action.train
        )
    return None


def discard(t: Transition, action: DiscardTrain) -> None:
    t.emit(TrainDiscarded(action.corporation, action.train))
    give_up(t, action.corporation, action.train)
    _find_discarding(t)


def give_up(t: Transition, name: str, train: str) -> None:
    """The corporation's train joins the discards."""
    t.update_corporation(name, trains=without(t.state.corporations[name].trains, train))
    t.update(discards=tuple(sorted((*t.state.discards, train))))


def on_sale(state: State) -> list[str]:
    """The new trains that the bank sells (C71)."""
    first, last = state.new_trains[0], state.edition.trains[-1]
    early = last.id != first and has_begun(state, last.on_sale_from_phase)
    return [first, last.id] if early else [first]


def cheapest_price(state: State) -> int:
    """Of the bank's trains, discards included. Both are kept cheapest first."""
    train = state.edition.train
    price = train[state.new_trains[0]].price
    return min(price, train[state.discards[0]].price) if state.discards else price
