from math import prod
from random import Random

import numpy as np

from spieltisch.salamanca.options import PUBLISHED

HOUSE_RULES = PUBLISHED.as_dict() | {"final_scoring": "full"}
OFF_THE_RAILS = {
    "off_the_rails": True,
    "pool_limit_in_emergency": True,
    "discount_first_private_only": True,
}


def allowed(seen):
    return np.flatnonzero(seen["action_mask"]).tolist()


def same(one, other):
    return all(np.array_equal(one[key], other[key]) for key in ("observation", "action_mask"))


def parts(env, view):
    """The observation's arrays, by name."""
    numbers, found = env.encode(view)["observation"], {}
    for name, shape in env.layout.items():
        found[name], numbers = numbers[: prod(shape)].reshape(shape), numbers[prod(shape) :]
    return found


def played_on(match, actions, seed=1):
    chance = Random(seed)
    while len(match.steps) <= actions and not match.is_over:
        match.play(chance.choice(match.legal_actions()))
    return match
