"""Bots as a user might write them, most of them faulty."""

import os
import random
import sys
from random import Random

from spieltisch.salamanca.actions import PlayCard


class First:
    def choose(self, view):
        print("thinking")
        return view.legal_actions[0].as_dict()


class Seeded:
    def __init__(self, seed):
        self.chance = Random(seed)

    def choose(self, view):
        return self.chance.choice(view.legal_actions)


class Raises:
    def choose(self, view):
        return view.legal_actions[0] if len(view.events) < 30 else 1 / 0


class CannotStart(First):
    def __init__(self):
        raise KeyError("model")


class Exits:
    def choose(self, view):
        sys.exit()


class Cheats:
    def choose(self, view):
        return {"type": "play_card", "value": 11}


class Mistypes:
    def choose(self, view):
        return PlayCard([5])


class Forgets:
    def choose(self, view):
        pass


class ReturnsItself:
    def choose(self, view):
        return self


class Stops:
    def choose(self, view):
        return {"type": "end_game"}


class Hangs:
    """In a call that no signal or exception of Python's interrupts."""

    def choose(self, view):
        return view.legal_actions[0] if len(view.events) < 30 else sum(range(10**15))


class Unseeded:
    def choose(self, view):
        return random.choice(view.legal_actions)


class Dies:
    def choose(self, view):
        os._exit(3)


class Needy(First):
    def __init__(self, model):
        pass


class Picks:
    def __init__(self, index, *, seed, expect=None):
        assert expect is None or expect == [seed, {"a:b": (-1.5, "(c)")}]
        self.index = index

    def choose(self, view):
        return view.legal_actions[self.index]
