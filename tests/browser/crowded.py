"""Games with the most players and long names, in which every kind of decision comes up."""

from functools import cache
from random import Random

import spieltisch
from spieltisch.chesapeake import actions as railway
from spieltisch.chesapeake.state import BANK, DISCARDS, Auction, StockRound

NAMES = [
    "Maximiliane von Hohenberg",
    "Wolfgang-Amadeus Würzburger",
    "Marie-Theres Wackernagel",
    "Hans-Joachim Schwarzkopf",
    "Annegret Müller-Lüdenscheidt",
    "Bartholomäus Oberhuber",
]
RARE = (railway.SellShares, railway.Withhold, railway.Pass, railway.Decline)


@cache
def played(game, seats, seed):
    """Each kind of action is as likely as another, but for those that hold a game up."""
    match, chance = spieltisch.new(game, NAMES[:seats], seed=seed), Random(seed)
    while not match.is_over:
        legal = list(match.legal_actions())
        kinds = list(dict.fromkeys(map(type, legal)))
        [kind] = chance.choices(kinds, [1 if kind in RARE else 8 for kind in kinds])
        match.play(chance.choice([action for action in legal if type(action) is kind]))
    return match


def moments(match, kind_of):
    """For each kind of action, how many stood where one was chosen from the most."""
    found = {}
    for number, action in enumerate(match.actions):
        state = match.steps[number].state
        if match.rules.forced(state) is None and (kind := kind_of(state, action)):
            choices = len(match.at(number).legal_actions())
            found[kind] = max(found.get(kind, (0, 0)), (choices, number))
    return {kind: number for kind, (_choices, number) in found.items()}


def railway_kind(state, action):
    is_auction = isinstance(state.round, Auction)
    match action:
        case railway.BuyTrain() if action.source not in (BANK, DISCARDS):
            return "offer for a train"
        case railway.BuyPrivate() if not is_auction:
            return "offer for a private"
        case railway.SellShares() if not isinstance(state.round, StockRound):
            return "forced sale"
        case railway.Pass() | railway.Withhold() | railway.Decline():
            return None
    return action.__struct_config__.tag
