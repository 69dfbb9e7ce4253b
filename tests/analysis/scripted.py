"""A judge that says what a test tells it to, about short games of Salamanca."""

from dataclasses import replace
from random import Random

import spieltisch
from spieltisch.catalog import GAMES
from spieltisch.core.judge import Forecast, Judge, Line
from spieltisch.core.language import current


def random_game(actions, seats=2):
    match, chance = spieltisch.new("salamanca", list("ABCD")[:seats], seed=1), Random(1)
    while len(match.steps) <= actions and not match.is_over:
        match.play(chance.choice(match.legal_actions()))
    return match


class Scripted(Judge):
    """`found` and `confirmed` give, by action number, what the move played loses in each future."""

    def __init__(self, monkeypatch, match, found=(), confirmed=None, doubt=0.0):
        monkeypatch.setitem(GAMES, "salamanca", replace(GAMES["salamanca"], judge=lambda: self))
        self.match, self.found, self.doubt = match, dict(found), doubt
        self.confirmed = self.found if confirmed is None else confirmed
        self.numbers = {len(match.at(n).view(None).events): n for n in range(len(match.steps))}
        self.views = []

    def number(self, view):
        return self.numbers[len(view.events)]

    def rival(self, view):
        played = self.match.actions[self.number(view)]
        return next(action for action in view.legal_actions if action != played)

    def forecast(self, view):
        return Forecast([1] * len(view.players), [40] * len(view.players))

    def search(self, view, also, effort):
        self.views.append(view)
        return self.lines(view, [self.rival(view), *also], self.found)

    def compare(self, view, actions, effort):
        return self.lines(view, actions, self.confirmed)

    def lines(self, view, actions, losses):
        losses = losses.get(self.number(view), [0, 0])
        best = Line(actions[0], [0.5] * len(losses), [3] * len(losses), doubt=self.doubt)
        chances = [0.5 - loss for loss in losses]
        return [best, *(Line(action, chances, [1] * len(losses)) for action in actions[1:])]

    def reasons(self, view, line, other):
        return [f"{current()} {line.chance:.2f} {other and round(other.chance, 2)}"]

    def explain(self, view, action):
        return "Why not."

    def topic(self, view, played, better):
        return self.number(view)

    def made_up_for(self, view, better, later):
        return False
