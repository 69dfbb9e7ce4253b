"""The contract of a game's judge, which stands behind `expert`, the hint and the review.

A judge is handed views and never a match, so it cannot peek. It keeps no memory that changes an
answer: the same arguments give the same result.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from spieltisch.core.values import Action
from spieltisch.core.view import View

if TYPE_CHECKING:
    from spieltisch.core.training import Training

ViewT = TypeVar("ViewT", bound=View)


class Forecast(NamedTuple):
    """By seat."""

    chances: Sequence[float]
    scores: Sequence[float]


class Line(NamedTuple):
    """An action, and how the game goes on for the mover in each of some futures.

    A future is whatever the judge is unsure of: a deal, the rivals' whims, one of several nets.
    The lines of one call that have equally many futures have the same ones, in the same order.
    """

    action: Action
    chances: Sequence[float]
    leads: Sequence[float]
    """The mover's final score, less the mean of the others'."""
    detail: Any = None
    """Whatever `Judge.reasons` needs."""
    doubt: float = 0.0
    """The error of `chance` that no number of futures would remove, such as the net's own."""

    @property
    def chance(self) -> float:
        return fmean(self.chances)

    @property
    def lead(self) -> float:
        return fmean(self.leads)


class Shortfall(NamedTuple):
    """What an action gave away by plain counting, such as a run below the best one."""

    better: Action
    money: int


class Judge(ABC, Generic[ViewT]):
    """But for `forecast`, every method gets the view of the seat to act."""

    @abstractmethod
    def forecast(self, view: ViewT) -> Forecast:
        """From any view of a game that is not over, with no search. The chances sum to 1."""

    @abstractmethod
    def search(self, view: ViewT, also: Sequence[Action], effort: float) -> list[Line]:
        """The actions worth a thought and those of `also`, each once, the highest chance first.

        `effort` multiplies the work; the review's first look uses a fraction of 1. `also` holds
        legal actions, listed or not, and must not change what is found for the others.
        """

    @abstractmethod
    def compare(self, view: ViewT, actions: Sequence[Action], effort: float) -> list[Line]:
        """Just these actions, in this order, all in the same futures, which `search` never uses.

        The review confirms a suspicion with it. That is rare, so it may cost a few searches.
        """

    @abstractmethod
    def reasons(self, view: ViewT, line: Line, other: Line | None) -> Sequence[str]:
        """Up to three sentences to "you" on what most sets the line apart from the other.

        They are in the reader's language. `other` is None if there is no other action.
        """

    @abstractmethod
    def explain(self, view: ViewT, action: Action) -> str:
        """One line in which a bot tells the whole table why it makes that move."""

    def challenge(self, view: ViewT, better: Line, played: Line, effort: float) -> Sequence[Line]:
        """Two lines of `compare`, judged anew in whatever way could show the advice to be wrong.

        Fresh futures remove luck, but not what the net gets wrong in all of them.
        """
        return better, played

    def choose(self, view: ViewT, chance: Random) -> Action:
        """`expert`'s move. A judge may vary it among lines that are about as good as the best."""
        return self.search(view, (), 1)[0].action

    def shortfall(self, view: ViewT, action: Action) -> Shortfall | None:
        return None

    def topic(self, view: ViewT, played: Action, better: Action) -> Hashable:
        """What a finding is about. The review reports a seat's run of equal topics once."""
        return better

    def made_up_for(self, view: ViewT, better: Action, later: Sequence[Action]) -> bool:
        """Whether nothing was missed, given what the seat went on to do before another's move."""
        return better in later

    def training(self) -> "Training | None":
        """How `spieltisch train` improves it. Import what only that needs in here."""
        return None


AnyJudge = Judge[Any]
