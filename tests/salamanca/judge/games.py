"""Games played at random, which lead to where no sensible player would."""

from functools import cache
from random import Random

import spieltisch
from spieltisch.salamanca.options import PUBLISHED
from tests.salamanca.positions import NAMES

RULES = {"default": {}, "published": PUBLISHED.as_dict(), "house": {"final_scoring": "full"}}
TABLES = [(2, "published"), (3, "house"), (4, "default"), (5, "published")]


@cache
def game(seats, rules):
    match = spieltisch.new("salamanca", NAMES[:seats], seed=seats, options=RULES[rules])
    chance = Random(seats)
    while not match.is_over:
        actions = match.legal_actions()
        kind = chance.choice(list(dict.fromkeys(map(type, actions))))
        match.play(chance.choice([action for action in actions if type(action) is kind]))
    return match


def positions(seats, rules):
    match = game(seats, rules)
    return [match.at(number) for number in range(len(match.actions))]


@cache
def one_of_each_stage(seats, rules):
    """The last with a choice, so that the ending is among them."""
    matches = [match for match in positions(seats, rules) if len(match.legal_actions()) > 1]
    return list({match.state.stage: match for match in matches}.values())
