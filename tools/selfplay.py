"""Games with `expert` in every seat, from which the puzzles and the guides are made."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import spieltisch
from spieltisch.core.values import Action
from spieltisch.core.view import View
from spieltisch.web.plans.thinking import rate

GAMES = ("salamanca", "18chesapeake")
NAMES = ("Ann", "Ben", "Cleo", "Dan")
OPENING = 60
"""After so many actions, a game that still follows an earlier one turns off."""


def game_of(game: str, number: int, work: Path) -> spieltisch.Match:
    """The number decides the deal. A game is played once, and then read from the folder."""
    file = work / game / "games" / f"{number}.json"
    if file.exists():
        return spieltisch.load(file)
    match = spieltisch.new(game, NAMES, seed=number)
    bots = [spieltisch.bot("expert", seed=len(NAMES) * number + n) for n in range(len(NAMES))]
    earlier = [game_of(game, each, work) for each in range(number)]
    while (seat := match.to_act) is not None:
        view, at = match.view(seat), len(match.steps) - 1
        known = [
            step.action
            for other in earlier
            for before, step in pairwise(other.steps[at : at + 2])
            if at >= OPENING and before.state == match.state
        ]
        match.play((known and something_new(view, known)) or bots[seat].choose(view))
    file.parent.mkdir(parents=True, exist_ok=True)
    match.save(file)
    return match


def something_new(view: View, known: Sequence[Action | None]) -> Action | None:
    """A move that cannot be told apart from the best. `expert` would play the same game again."""
    rated = rate(view, (), 1, "en")
    equal = (each.candidate.action for each in rated if each.is_equal)
    return next((action for action in equal if action not in known), None)
