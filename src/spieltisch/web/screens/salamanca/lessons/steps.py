"""Steps that know which control to point at, and lessons that follow one another."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from spieltisch.core.language import gettext_noop
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Give, Lay, Plague, PlayCard, Sell, Swap, Take
from spieltisch.web.screens.lessons import Lesson, Step
from spieltisch.web.screens.salamanca.lessons.story import LEARNER, move, moves, position_after


class Chapter(NamedTuple):
    key: str
    title: str
    before: str
    """The moves between the last lesson and this one."""
    steps: Sequence[Step]
    closing: str


def read(say: str, at: str = "", then: str = "") -> Step:
    return Step(say, points_at=[at] if at else [], then=moves(then))


def play(say: str, word: str, then: str = "", instead: str = "") -> Step:
    action = move(word)
    return Step(
        say,
        action,
        instead=instead or _objection(action),
        points_at=_controls(action),
        then=moves(then),
    )


def _objection(action: Action) -> str:
    if isinstance(action, PlayCard | Give):
        return gettext_noop("That is allowed, but this lesson needs the card with the frame.")
    if isinstance(action, Take):
        return gettext_noop("That is allowed, but this lesson needs the stack with the frame.")
    return ""


def _controls(action: Action) -> list[str]:
    """The control that makes the move, and then those that lead to it."""
    match action:
        case PlayCard(value) | Give(value):
            return [f"#sal-card-{value}"]
        case Take(space):
            return [f"#sal-take-{space}", "#sal-back"]
        case Lay(tile, cell):
            other_tile = f'#sal-hold-{tile}[aria-pressed="false"]'
            unclaimed = '#sal-claim[aria-checked="false"]'
            return [other_tile, unclaimed, *_on(cell), "#sal-back"]
        case Conde(cell):
            return ["#sal-use-conde", *_on(cell), "#sal-back"]
        case Plague(cell):
            return ["#sal-use-plague", *_on(cell), "#sal-back"]
        case Sell(cell):
            return [f"#sal-sell-{cell}", "#sal-confirm-sale"]
        case Swap(seat):
            return ["#sal-use-swap", f"#sal-swap-{seat}", "#sal-back"]
    return ["#sal-done", "#sal-back"]


def _on(cell: str) -> list[str]:
    return [f'#sal-confirm[data-cell="{cell}"]', f"#sal-{cell}[data-move]"]


def course(chapters: Sequence[Chapter]) -> Iterator[Lesson]:
    played: list[Action] = []
    for key, title, before, steps, closing in chapters:
        played += moves(before)
        start = partial(position_after, tuple(played))
        yield Lesson(key, title, start, LEARNER, steps, closing)
        for step in steps:
            played += [each for each in (step.move, *step.then) if each is not None]
