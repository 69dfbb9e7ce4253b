"""What the three levels share."""

from abc import ABC, abstractmethod
from random import Random

from spieltisch.core.values import Action
from spieltisch.salamanca.view import SalamancaView


class Player(ABC):
    """It remembers nothing: a seed and a view always give the same move."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed

    def choose(self, view: SalamancaView) -> Action:
        if not view.legal_actions:
            raise ValueError("The decision is not with this view's seat.")
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        seed = None if self._seed is None else f"{self._seed} {len(view.events)}"
        return self.decide(view, Random(seed))

    @abstractmethod
    def decide(self, view: SalamancaView, chance: Random) -> Action: ...

    def explain(self, view: SalamancaView, action: Action) -> str:
        from spieltisch.salamanca.judge.remarks import remark  # which loads NumPy

        return remark(view, action)
