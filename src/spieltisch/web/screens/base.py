"""What a game gives the table page. docs/contributing.md lists the attributes that it may use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from django.http import QueryDict
from msgspec import Struct

from spieltisch.core.language import pgettext
from spieltisch.core.values import Action, Event
from spieltisch.core.view import View
from spieltisch.web.markup.charts import Series
from spieltisch.web.markup.parts import Html
from spieltisch.web.screens.books import Books
from spieltisch.web.screens.coaching import Coaching
from spieltisch.web.screens.coaching import Round as Round
from spieltisch.web.screens.lessons import Lesson
from spieltisch.web.screens.orders import Orders

ViewT = TypeVar("ViewT", bound=View)


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    """All that a screen may draw from."""

    view: ViewT
    deciding: bool
    """Whether this browser may move now. In history it may not, whatever the view lists."""
    draft: QueryDict = field(default_factory=QueryDict)
    """A half-made decision, from `data-draft`. It is unchecked input, and a move clears it."""
    gain: int | None = None
    """In a plan, what another's seat has gained. It is drawn in place of their secret total."""
    in_lesson: bool = False
    to_improve: Action | None = None
    """In an exercise, the move that controls start from, where they would propose the best."""


class Panel(Struct, frozen=True):
    """A part of the page with a tab of its own, drawn only when it can be seen."""

    key: str
    title: str
    draw: Callable[[], Html]
    icon: str = "info"
    """A symbol of `icons.svg`."""
    place: Literal["over", "beside", "under"] = "over"
    """On a wide screen it opens over the board, or always stands beside or under it."""
    in_bar: bool = False
    """A phone's bar has room for three of a game's panels. The rest are in its menu."""


@dataclass(frozen=True)
class Drawing:
    """A scene as the page shows it. `prompt` is plain text; the rest is safe HTML."""

    prompt: str
    controls: Html
    board: Html
    panels: Sequence[Panel]
    stage: str = "board"
    """What has a phone's screen: "board", the key of a panel, or "controls" for them alone."""
    focus: Sequence[str] = ()
    """The places that a small board glides to, the most important first. None shows all of it."""
    taps_board: bool = False
    """A place is to be chosen, so none is smaller than the screen's `place_size`."""


class LogLine(Struct, frozen=True):
    text: str
    places: Sequence[str] = ()
    """The `data-place` of each part of the board that it is about."""
    has_totals: bool = False
    """It tells scores that are secret until the end, so a plan leaves it out."""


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
class Measure:
    """Figures by round, for the review's charts, tables and CSV file alike."""

    key: str
    title: str
    rounds: Sequence[Round]
    series: Sequence[Series]


@dataclass(frozen=True)
class Shortfall(Generic[ViewT]):
    """A move that gave money away by plain counting, seen from just before it."""

    at: int
    round: str
    player: str
    loss: int
    view: ViewT
    played: Action
    better: Action
    pictures: Mapping[str, str]
    """The address of the picture of each move: "played" and "best"."""
    way: str
    """The attributes of a control that goes to the moment."""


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
    published: Mapping[str, Any] = field(default_factory=dict)
    """The options in which the published game differs from the summarised rules."""


class Screen(ABC, Generic[ViewT]):
    folder: Path
    """It holds `rules/en.md` and `rules/de.md`."""
    stylesheets: Sequence[str] = ()
    scripts: Sequence[str] = ()
    """Paths under the folder's `static/`. Scripts are ES modules."""
    orders: Orders[ViewT, Any] | None = None
    books: Books | None = None
    coaching: Coaching[ViewT] | None = None
    place_size = 40
    """The least width and height, in CSS pixels, of a place that is to be tapped."""
    steady_board = False
    """On a phone the board keeps one size, and the controls make do with the rest."""
    has_sound = False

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
    def amount(self, score: int, /) -> str:
        """A score in the game's money."""

    def is_same_for_all(self, view: ViewT) -> bool:
        """Whether all who are not deciding get one drawing of this moment, whatever their seat."""
        return False

    def round_name(self, event: Event) -> str | None:
        """The short name of the round that the event opens, if it opens one."""
        return None

    def artwork(self) -> Html:
        """SVG definitions that the drawings use. The page gets them once."""
        return ""

    def cue(self, event: Event) -> Mapping[str, Any] | None:
        """What the screen's script needs to show the event as it happens. Never a secret total."""
        return None

    def score_name(self) -> str:
        return pgettext("review", "Score")

    def measures(self, rounds: Sequence[Round], ends: Sequence[ViewT]) -> Sequence[Measure]:
        """What the review charts besides the scores. `ends` has a view after each round."""
        return ()

    def draw_shortfalls(self, shortfalls: Sequence[Shortfall[ViewT]], is_complete: bool) -> Html:
        """The review's section on them, for a game whose judge finds such."""
        return ""

    def picture_shortfall(self, shortfall: Shortfall[ViewT], which: str, /) -> str:
        """An SVG document, for an address that `draw_shortfalls` has used."""
        raise NotImplementedError

    def ending(self, view: ViewT) -> Ending | None:
        """Of a game that is over, if it can end in more than one way."""
        return None

    def has_line(self, kind: type[Action]) -> bool:
        """Whether the log tells of such an action, so that a bot's reason can stand there."""
        return True

    def places(self, action: Action, /) -> Sequence[str]:
        """The parts of the board that a hint should point at."""
        return ()

    def warning(self, scene: Scene[ViewT], action: Action) -> str | None:
        """Why a beginner may regret this legal move; the page then asks before making it."""
        return None

    def secret_in(self, event: Event, players: Sequence[str]) -> str:
        """The kind of thing that came to light with an event that `Game.reveals` names."""
        return ""

    def plan_figures(self, view: ViewT) -> Mapping[str, int]:
        """Amounts by label, other than the scores, whose change a plan shows."""
        return {}

    def opening_income(self, events: Sequence[Event], seat: int) -> int:
        """What the seat gets from these events, with which a round opens before anybody acts."""
        return 0

    def lessons(self) -> Sequence[Lesson]:
        """The tutorial, in order."""
        return ()
