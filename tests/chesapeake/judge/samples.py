"""A few positions of every kind, from the kept games of random play."""

from functools import cache

import spieltisch
from spieltisch.chesapeake.rules import emergency
from spieltisch.chesapeake.state import OperatingRound
from tests.chesapeake.recorded import KEPT


def kind_of(state):
    if state.offer or state.discarding:
        return "offer" if state.offer else "discard"
    if not isinstance(state.round, OperatingRound):
        return type(state.round).__name__
    return "emergency" if emergency.must_buy(state) else state.turn.power or state.turn.step


@cache
def samples():
    """By kind, a game and a place in it. The games take turns, so all tables are among them."""
    games = [spieltisch.load(path) for path in KEPT]
    places = {}
    for number, game in enumerate(games):
        for at, step in enumerate(game.steps[:-1]):
            places.setdefault(kind_of(step.state), {}).setdefault(number, []).append(at)
    found = {}
    for turn, (kind, by_game) in enumerate(places.items()):
        number, ats = list(by_game.items())[turn % len(by_game)]
        found[kind] = games[number], ats[len(ats) // 3]
    return found


KINDS = ["Auction", "StockRound", "track", "station", "run", "dividend", "trains", "privates"]
KINDS += ["emergency", "offer", "discard"]


def sample(kind):
    """The match, and what was played next."""
    game, at = samples()[kind]
    return game.at(at), game.actions[at]
