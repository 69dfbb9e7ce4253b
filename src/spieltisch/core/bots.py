"""What a bot is, and the two that need to know nothing of a game."""

from random import Random
from typing import Protocol

from spieltisch.core.judge import AnyJudge
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import SetupError, quoted
from spieltisch.core.values import Action
from spieltisch.core.view import View

LEVELS = ("random", "easy", "normal", "hard", "expert")


def check_level(level: str) -> None:
    if level not in LEVELS:
        message = _("There is no bot {level}; the levels are {known}.")
        raise SetupError(message.format(level=quoted(level), known=", ".join(LEVELS)))


class Bot(Protocol):
    """Any object with `choose`. It may also have `explain(view, action) -> str`."""

    def choose(self, view: View) -> Action: ...


class RandomBot:
    def __init__(self, seed: int | None = None) -> None:
        self._chance = Random(seed)

    def choose(self, view: View) -> Action:
        return self._chance.choice(view.legal_actions)

    def explain(self, view: View, action: Action) -> str:
        return _("I picked a move at random.")


class ExpertBot:
    """Plays what the game's judge advises. A seed and a view always give the same move."""

    def __init__(self, judge: AnyJudge, seed: int | None = None) -> None:
        self._judge = judge
        self._seed = Random(seed).getrandbits(64)

    def choose(self, view: View) -> Action:
        return self._judge.choose(view, Random(f"{self._seed} {len(view.events)}"))

    def explain(self, view: View, action: Action) -> str:
        return self._judge.explain(view, action)
