"""Moments of the kept games, found by what is about to be played."""

from functools import cache

import spieltisch
from tests.chesapeake.recorded import GAMES


@cache
def whole(name):
    return spieltisch.load(GAMES / f"{name}.json.gz")


def before(name, kind, nth=0, where=lambda state, action: True, **fields):
    """The match just before such an action."""
    game = whole(name)
    found = [
        played
        for played, action in enumerate(game.actions)
        if isinstance(action, kind)
        and all(getattr(action, field) == value for field, value in fields.items())
        and where(game.steps[played].state, action)
    ]
    return game.at(found[nth])
