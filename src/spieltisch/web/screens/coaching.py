"""What a game gives the review, the analysis board and the puzzles."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from spieltisch.core.match import Match
from spieltisch.core.values import Action, Event
from spieltisch.core.view import View

ViewT = TypeVar("ViewT", bound=View)


@dataclass(eq=False)
class Round:
    title: str
    start: int
    end: int
    """How many actions stood when it had begun, and when it had ended."""
    events: list[Event] = field(default_factory=list)
    beyond: Sequence[Event] = ()
    """What its last action brought about in later rounds."""


class Episode(NamedTuple):
    """Something that happened after `at` actions. Its sentence has only counted figures."""

    at: int
    text: str
    money: Sequence[float]
    """By seat, about what it brought or cost. This only decides what is told."""


class Sketch(NamedTuple):
    """A move on the board, in the board's own coordinates."""

    svg: str
    x: float
    y: float
    """Where its label goes."""


class Coaching(ABC, Generic[ViewT]):
    label_size: float
    """The radius of a sketch's label."""
    puzzle_bots = ("easy", "normal", "hard")
    """The bots that go wrong in an easy, a medium and a hard puzzle."""

    @abstractmethod
    def areas(self) -> Mapping[str, str]:
        """The kinds of decision in which losses are summed and puzzles sorted, with their names."""

    @abstractmethod
    def area(self, view: ViewT, played: Action, better: Action) -> str: ...

    @abstractmethod
    def sketch(self, view: ViewT, action: Action) -> Sketch | None:
        """None for a move that has no place on the board."""

    # The rest is asked only about games that have no secrets left.

    @abstractmethod
    def episodes(self, match: Match) -> Iterable[Episode]: ...

    @abstractmethod
    def account(
        self, match: Match, rounds: Sequence[Round], number: int, seat: int, rival: int, sign: int
    ) -> str:
        """How two seats fared in a round in which nothing stands out.

        It is empty unless the figures show the seat's gain (`sign` 1) or loss (-1) on its rival.
        """

    @abstractmethod
    def sources(self, match: Match) -> Sequence[tuple[str, Sequence[int]]]:
        """Where the money came from: a label and an amount by seat. They sum to the scores."""
