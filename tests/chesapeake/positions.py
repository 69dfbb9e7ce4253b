"""Matches that stand at a position of a test's choosing."""

import pytest
from msgspec.structs import replace

import spieltisch
from spieltisch.core.match import Step
from tests.chesapeake.recorded import WALKTHROUGH

PASS = {"type": "pass"}


def new(seats=3, **options):
    players = ["Ann", "Ben", "Cleo", "Dan", "Eva", "Finn"][:seats]
    return spieltisch.new("18chesapeake", players, options=options, setup={"cv_corporation": "LV"})


def walkthrough(until, corporations=None, **changes):
    """After that action of the walkthrough, with these fields of the state changed."""
    match = spieltisch.load(WALKTHROUGH, until=until)
    changed = {
        name: replace(corporation, **(corporations or {}).get(name, {}))
        for name, corporation in match.state.corporations.items()
    }
    match.steps.append(Step(replace(match.state, corporations=changed, **changes), ()))
    return match


def play(match, *actions):
    for action in actions:
        match.play(action)
    return match


def refused(match, action, **how):
    """The rule that the action breaks."""
    before = match.state
    with pytest.raises(spieltisch.IllegalAction) as refusal:
        match.advance(action, **how)
    assert match.state is before
    assert "{" not in str(refusal.value)
    return refusal.value.rule


def listed(match, kind, **fields):
    forms = [action.as_dict() for action in match.legal_actions()]
    return [form for form in forms if form["type"] == kind and fields.items() <= form.items()]


def bid(private, price):
    return {"type": "bid", "private": private, "price": price}


def buy_private(private, price):
    return {"type": "buy_private", "private": private, "price": price}


def buy_train(train, price, source="bank"):
    return {"type": "buy_train", "train": train, "price": price, "source": source}


def sell(corporation, count):
    return {"type": "sell_shares", "corporation": corporation, "count": count}
