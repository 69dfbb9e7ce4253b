"""Steps that know which control to point at, and lessons cut from the story."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from spieltisch.chesapeake.actions import Bid, BuyPrivate, Run
from spieltisch.chesapeake.routing import revenue
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action
from spieltisch.web.screens.chesapeake import pointers
from spieltisch.web.screens.chesapeake.lessons import story
from spieltisch.web.screens.lessons import Lesson, Step

NOTHING = "–"

Figures = Callable[[ChesapeakeView], Sequence[tuple[str, str]]]


class Cue(NamedTuple):
    """A step, and how many of the story's actions stand when it is shown."""

    at: int
    step: Step


def read(at: int, say: str, *points_at: str) -> Cue:
    return Cue(at, Step(say, points_at=points_at))


def play(at: int, say: str, instead: str) -> Cue:
    """The learner makes the story's next move."""
    step = move(story.ACTIONS[at], say, instead)
    if isinstance(step.move, Run):
        # "Back to the best" is there only while a route is being changed.
        step = replace(step, accepts=partial(_earns_as_much, at), points_at=["#back", "#move-run"])
    return Cue(at, step)


def move(action: Action, say: str, instead: str, then: Sequence[Action] = ()) -> Step:
    stages = pointers.selectors(action)
    if isinstance(action, Bid | BuyPrivate):
        stages.insert(0, f'#{pointers.control_id(action)}-price:not([data-now="{action.price}"])')
    return Step(say, action, instead=instead, points_at=stages, then=then)


def baltimore_and_ohio(view: ChesapeakeView) -> list[tuple[str, str]]:
    held = view.corporations["B&O"]
    return [
        (_("Your cash"), money(view.cash[story.LEARNER])),
        (_("B&O treasury"), money(held.treasury) if held.floated else NOTHING),
        (_("B&O price"), money(held.price) if held.par else NOTHING),
        (_("B&O trains"), ", ".join(held.trains) or NOTHING),
        (_("Phase"), view.phase),
    ]


def lesson(
    key: str,
    title: str,
    cues: Sequence[Cue],
    *,
    until: int,
    closing: str,
    in_sight: Figures = baltimore_and_ohio,
) -> Lesson:
    """The story plays itself from each step to the next, and from the last up to `until`."""
    ends = [*(cue.at for cue in cues[1:]), until]
    steps = [
        replace(step, then=story.ACTIONS[at + (step.move is not None) : end])
        for (at, step), end in zip(cues, ends, strict=True)
    ]
    start = partial(story.after, cues[0].at)
    return Lesson(key, title, start, story.LEARNER, steps, closing, in_sight)


def _earns_as_much(at: int, action: Action) -> bool:
    state = story.after(at).state

    def earned(run: Action) -> int:
        routes = run.routes if isinstance(run, Run) else ()
        return sum(revenue(state.board, state.phase, route) for route in routes)

    return earned(action) == earned(story.ACTIONS[at])
