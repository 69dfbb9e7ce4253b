"""Moments of the kept games, found by what is about to be played."""

from functools import cache

import spieltisch
from spieltisch.chesapeake.actions import SellShares
from spieltisch.chesapeake.state import OperatingRound
from tests.chesapeake.recorded import GAMES


@cache
def whole(name):
    return spieltisch.load(GAMES / f"{name}.json.gz")


def before(name, kind, nth=0, where=lambda state, action: True, **fields):
    """The match just before such an action, and the actions that followed, that one first."""
    game = whole(name)
    found = [
        played
        for played, action in enumerate(game.actions)
        if isinstance(action, kind)
        and all(getattr(action, field) == value for field, value in fields.items())
        and where(game.steps[played].state, action)
    ]
    return game.at(found[nth]), game.actions[found[nth] :]


def before_forced_sale(name):
    return before(name, SellShares, where=lambda state, _: isinstance(state.round, OperatingRound))
