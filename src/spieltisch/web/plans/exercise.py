"""The page of one position in which a good move is to be found."""

import dataclasses
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from django.utils.functional import cached_property
from msgspec.structs import replace

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.core.match import read_action
from spieltisch.core.refusals import IllegalAction
from spieltisch.core.values import Action, EndGame
from spieltisch.core.view import phrase_in
from spieltisch.web.common.errors import Forbidden, Stale
from spieltisch.web.database.failures import NotStored
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.table.base import TablePage
from spieltisch.web.pages.table.commands import MovePayload
from spieltisch.web.pages.table.state import Client, PageState
from spieltisch.web.plans import analyst, lines, thinking
from spieltisch.web.plans.listing import TEMPLATES
from spieltisch.web.plans.position import placed
from spieltisch.web.plans.sketches import Shown, with_sketches
from spieltisch.web.plans.thinking import Marked
from spieltisch.web.screens.base import Drawing, Scene
from spieltisch.web.tables.history import History
from spieltisch.web.tables.loading import LoadedTable


class Exercise(NamedTuple):
    key: str
    history: History
    """It ends with the position, so that nothing later can be seen."""
    best: Action
    reasons: tuple[str, ...]
    stake: float
    """The chance that a usual wrong answer gives up."""
    marked: dict[Action, Marked]
    """Answers that have been weighed already."""
    played: Action | None = None


class Framing(NamedTuple):
    """What is said around an exercise."""

    title: str
    task: str
    solved: int
    total: int
    following: str
    """The key of the next one that is not solved, if there is one."""
    ways_out: list[tuple[str, str]]
    """Labels and addresses."""


class ExercisePage(TablePage, ABC):
    has_result = False

    def __init__(
        self, loaded: LoadedTable, client: Client, state: PageState, exercise: Exercise
    ) -> None:
        self.exercise = exercise
        state = replace(placed(state, f"puzzle {exercise.key}"), puzzle=exercise.key, line=0)
        super().__init__(lines.showing(loaded, exercise.history), client, state)
        self.my_turn, self.line_of_play = False, exercise.key

    @abstractmethod
    def framing(self) -> Framing: ...

    @abstractmethod
    def note_solved(self) -> None:
        """It is called again each time that the page is drawn."""

    @cached_property
    def seat(self) -> int | None:
        return self.loaded.match.to_act

    @cached_property
    def tried(self) -> Action | None:
        with suppress(ValueError, RecursionError, IllegalAction):
            return self._checked(msgspec.json.decode(self.state.tried or "null"))
        return None

    def _checked(self, form: object) -> Action:
        action = read_action(self.match.rules, form)
        if isinstance(action, EndGame):
            raise ValueError
        self.loaded.match.copy().play(action)
        return action

    @cached_property
    def _marking(self) -> tuple[Marked | None, str]:
        """Or how the question stands."""
        exercise, tried = self.exercise, self.tried
        if tried is None:
            return None, ""
        if tried == exercise.best:
            return Marked(True, 0, 0, ()), ""
        if tried in exercise.marked:
            return exercise.marked[tried], ""
        view = self.loaded.match.view(self.seat)
        question = analyst.Question(
            thinking.mark, view, exercise.best, tried, exercise.stake, language.current()
        )
        status = analyst.ask(self.table.id, self.client.browser, [question])
        if (marked := question.answer) and tried == exercise.played:
            marked = marked._replace(is_right=False, loss=exercise.stake)
        return marked, status

    @property
    def is_right(self) -> bool:
        return (marked := self._marking[0]) is not None and marked.is_right

    @property
    def is_done(self) -> bool:
        return self.is_right or self.state.gives_up

    @property
    def deciding(self) -> bool:
        return not self.in_history and not self.is_done

    @cached_property
    def scene(self) -> Scene[Any]:
        start = None if self.is_done or self.in_history else self.tried or self.exercise.played
        return dataclasses.replace(super().scene, to_improve=start)

    def draw(self) -> Drawing:
        drawing, exercise, shown = super().draw(), self.exercise, []
        if self.in_history or self.state.draft:
            return drawing
        if self.is_done:
            shown.append(Shown("better", exercise.best, "✓", "better"))
        if self.is_right and self.tried and self.tried != exercise.best:
            shown.append(Shown("tried", self.tried, "✓", "rated"))
        elif not self.is_right and (wrong := self.tried if self._marking[0] else exercise.played):
            shown.append(Shown("played", wrong, "✕", "played", has_piece=False))
        return with_sketches(drawing, self.screen, self.view, shown)

    def prompt(self, drawing: Drawing) -> str:
        if self.is_done:
            return _("Solved") if self.is_right else _("The solution")
        return drawing.prompt

    def regions(self) -> dict[str, Html]:
        (marked, status), view = self._marking, self.loaded.match.view(None)
        if self.is_right and not self.state.gives_up:
            with suppress(NotStored):
                self.note_solved()
        box = TEMPLATES.part(
            "exercise",
            framing=self.framing(),
            tried=phrase_in(self.tried, view) if self.tried else "",
            marked=marked,
            missed=self.screen.amount(marked.missed) if marked and marked.missed else "",
            status=status,
            is_drafting=bool(self.state.draft),
            is_done=self.is_done,
            is_played=self.tried == self.exercise.played,
            is_best=self.tried == self.exercise.best,
            best=phrase_in(self.exercise.best, view) if self.is_done else "",
            reasons=self.exercise.reasons if self.is_done else (),
        )
        return {"banners": box}


@ExercisePage.command("move")
def answer(page: ExercisePage, payload: MovePayload) -> None:
    """The move is weighed and not made, so that the position stays for another try."""
    if not page.deciding:
        raise Stale
    if isinstance(action := read_action(page.match.rules, payload.action), EndGame):
        raise Forbidden(_("That is not possible on this page."))
    page.match.copy().play(action)
    page.state = replace(page.state, tried=msgspec.json.encode(action).decode(), draft="")
