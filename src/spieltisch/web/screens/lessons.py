"""What a lesson is made of. Texts are marked with `gettext_noop` and translated when shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from spieltisch.core.match import Match
from spieltisch.core.values import Action


@dataclass(frozen=True)
class Step:
    say: str
    """Two or three sentences: what to do and why."""
    move: Action | None = None
    """What the learner is to play; with none, the step is read and left with "Next"."""
    accepts: Callable[[Action], bool] | None = None
    """Other moves that will do, such as a symmetric rotation. `move` is played in their place."""
    instead: str = ""
    """Why the lesson wants its move, said after a legal but different one."""
    points_at: Sequence[str] = ()
    """CSS selectors, the most advanced stage first. The page points at the first that it finds."""
    then: Sequence[Action] = ()
    """All that is played up to the next step, by anyone. A lesson skips no stop by itself."""


@dataclass(frozen=True)
class Lesson:
    key: str
    title: str
    start: Callable[[], Match]
    """The prepared position, as a match that can be saved."""
    seat: int
    steps: Sequence[Step]
    closing: str
    """What to take away."""
    in_sight: Callable[[Any], Sequence[tuple[str, str]]] | None = None
    """From the view: figures, each with a label, that stay beside the text."""
