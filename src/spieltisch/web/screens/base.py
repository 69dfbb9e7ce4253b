"""What a game gives the table page. docs/contributing.md lists the attributes that it may use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from django.http import QueryDict

from spieltisch.core.match import Match
from spieltisch.core.values import Action, Event
from spieltisch.core.view import View
from spieltisch.web.learn.lessons import Lesson

ViewT = TypeVar("ViewT", bound=View)


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    """All that a screen may draw from."""

    view: ViewT
    deciding: bool
    """Whether this browser may move now. In history it may not, whatever the view lists."""
    draft: QueryDict = field(default_factory=QueryDict)
    """A half-made decision, from `data-draft`. It is unchecked input, and a move clears it."""

    @cached_property
    def sample(self) -> Match:
        """A match that agrees with the view, for previews and for asking why not."""
        return self.view.sample(0)


@dataclass(frozen=True)
class Panel:
    """A part of the page with a tab of its own, drawn only when it can be seen."""

    key: str
    title: str
    draw: Callable[[], str]
    beside: bool = False
    """On a wide screen it stands under the controls; other panels open over the board."""


@dataclass(frozen=True)
class Drawing:
    """A scene as the page shows it. `prompt` is plain text; the rest is safe HTML."""

    prompt: str
    controls: str
    board: str
    panels: Sequence[Panel]


@dataclass(frozen=True)
class LogLine:
    text: str
    heading: bool = False
    """It opens a round."""
    places: Sequence[str] = ()
    """The `data-place` of each part of the board that it is about."""


@dataclass(frozen=True)
class Payment:
    payer: str
    payee: str
    amount: str
    why: str


@dataclass(frozen=True)
class Ending:
    """Why a game is over. `marks` has a word for each seat that the ending singles out."""

    sentence: str
    marks: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Option:
    name: str
    title: str
    explanation: str
    rule: str
    choices: Sequence[tuple[Any, str]] = ()
    """Values with their labels; none for an option that is on or off."""


@dataclass(frozen=True)
class Preset:
    title: str
    options: Mapping[str, Any]


@dataclass(frozen=True)
class Introduction:
    """A game on the home page and the form for a new table."""

    sentence: str
    length: str
    usual_seats: int
    options: Sequence[Option]
    presets: Sequence[Preset] = ()


class Screen(ABC, Generic[ViewT]):
    game: str
    folder: Path
    """It holds `rules/en.md` and `rules/de.md`."""
    stylesheets: Sequence[str] = ()
    scripts: Sequence[str] = ()
    """Paths under `static/`. Scripts are ES modules."""

    @abstractmethod
    def introduce(self) -> Introduction: ...

    @abstractmethod
    def picture(self) -> str:
        """An SVG document for the home page, shown at about 16:9."""

    @abstractmethod
    def draw(self, scene: Scene[ViewT]) -> Drawing:
        """Any moment of a game, the end included, for any seat or a spectator."""

    @abstractmethod
    def log_line(self, event: Event, players: Sequence[str]) -> LogLine | None:
        """The event as the log tells it, or None to leave it out."""

    @abstractmethod
    def payments(self, event: Event, players: Sequence[str]) -> Sequence[Payment]:
        """The money that the event moved."""

    @abstractmethod
    def score_parts(self, view: ViewT) -> Sequence[tuple[str, Sequence[int]]]:
        """What the final scores are made of: a label, and an amount for each seat."""

    @abstractmethod
    def amount(self, score: int) -> str:
        """A score in the game's money."""

    def ending(self, view: ViewT) -> Ending | None:
        """Of a game that is over, if it can end in more than one way."""
        return None

    def has_line(self, action: Action) -> bool:
        """Whether the log tells of the action itself, so that a bot's reason can stand there."""
        return True

    def places(self, action: Action) -> Sequence[str]:
        """The parts of the board that a hint should point at."""
        return ()

    def warning(self, scene: Scene[ViewT], action: Action) -> str | None:
        """Why a beginner may regret this legal move; the page then asks before making it."""
        return None

    def plan_figures(self, view: ViewT) -> Mapping[str, int]:
        """Amounts by label, other than the scores, whose change a plan shows."""
        return {}

    def opening_income(self, events: Sequence[Event], seat: int) -> int:
        """What the seat gets from these events, with which a round opens before anybody acts."""
        return 0

    def lessons(self) -> Sequence[Lesson]:
        """The tutorial, in order."""
        return ()
