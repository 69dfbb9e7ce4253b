"""What the levels share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from spieltisch.chesapeake.judge import JUDGE
from spieltisch.chesapeake.judge.trials import Trial
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.values import Action


class Player(ABC):
    """Keeps nothing from one decision to the next, so it can take over in any position."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = Random(seed).getrandbits(32)

    def chance(self, occasion: object) -> Random:
        """The same on the same occasion, however often it is asked."""
        return Random(f"{self._seed} {occasion}")

    def choose(self, view: ChesapeakeView) -> Action:
        if not view.legal_actions:
            raise ValueError("the decision is not this seat's")
        if len(view.legal_actions) == 1 or view.discarding:
            return view.legal_actions[0]  # the oldest train
        return self.decide(view)

    @abstractmethod
    def decide(self, view: ChesapeakeView) -> Action: ...

    def explain(self, view: ChesapeakeView, action: Action) -> str:
        return JUDGE.explain(view, action)

    def misjudge(self, view: ChesapeakeView, trials: Sequence[Trial], noise: float) -> Action:
        """The best move, once each is off by about that share of a score. Offers get no noise."""
        chance, spread = self.chance(len(view.events)), 0 if view.offer else noise
        return max(trials, key=lambda each: each.margin + chance.gauss(0, spread)).actions[0]
