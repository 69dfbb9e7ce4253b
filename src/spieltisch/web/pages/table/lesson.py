"""The page of a lesson. Each step adds one row, so the table's version is the step."""

from django.db.models import QuerySet
from django.utils.functional import cached_property
from msgspec.structs import replace

from spieltisch.core.language import gettext as _
from spieltisch.core.match import read_action
from spieltisch.core.values import Action
from spieltisch.web.common.errors import Missing, RequestError, Stale
from spieltisch.web.common.limits import count_new_table
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.html import TEMPLATES
from spieltisch.web.pages.table.base import Go, Payload, Reply, TablePage
from spieltisch.web.screens.base import Drawing
from spieltisch.web.screens.lessons import Lesson, Step
from spieltisch.web.screens.registry import screen_for
from spieltisch.web.tables import moves
from spieltisch.web.tables.changes import append, start_afresh
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.opening import HERE, REMOTE, create_table
from spieltisch.web.tables.rows import By, StepRead


class LessonPage(TablePage):
    has_result = False
    is_lesson = True
    may_play_on = True
    deal_when_played_on = Table.Deal.LESSON

    @cached_property
    def lesson(self) -> Lesson:
        return find_lesson(self.table.game, self.table.lesson)

    @property
    def step(self) -> Step | None:
        """None once the lesson is done."""
        return next(iter(self.lesson.steps[self.table.version :]), None)

    @property
    def following(self) -> Lesson | None:
        course = self.screen.lessons()
        return next(iter(course[course.index(self.lesson) + 1 :]), None)

    def prompt(self, drawing: Drawing) -> str:
        """The game's own would have the learner play, or wait for somebody."""
        if self.step is None:
            return _("Lesson done")
        return _("Read the step, then press “Next”") if self.step.move is None else drawing.prompt

    def regions(self) -> dict[str, Html]:
        """In history, the box has the step that went on from that moment, only to be read."""
        lesson, following, number = self.lesson, self.following, self.table.version
        if self.in_history:
            moves = self.history.moves
            number = moves[self.history.move_after(self.played)].version - 1
        step = lesson.steps[number] if 0 <= number < len(lesson.steps) else None
        says = _(step.say if step else lesson.closing)
        coach = TEMPLATES.part(
            "table/coach",
            game=self.table.game,
            title=_(lesson.title),
            says=_("This happened before the lesson began.") if number < 0 else says,
            step=step and number + 1,
            steps=len(lesson.steps),
            is_present=not self.in_history,
            has_move=bool(step and step.move),
            points_at=step.points_at if step and not self.in_history else (),
            figures=lesson.in_sight(self.view) if lesson.in_sight else (),
            following=following and _(following.title),
            seat=lesson.seat,
            is_over=self.match.is_over,
        )
        return {"banners": coach}

    def play(self, action: Action, version: int, warn: bool) -> Reply:
        """Play the move of the step, or say what the rules or the lesson have against this one."""
        step = self.step
        self.loaded.match.copy().play(action)
        if step is None:
            raise RequestError(_("The lesson is over. Go on with one of the buttons in its box."))
        if step.move is None:
            message = _("There is nothing to play in this step. Read it, then press “Next”.")
            raise RequestError(message)
        wanted = step.move if isinstance(step.move, Action) else None
        wanted = wanted or read_action(self.match.rules, step.move)
        if action != wanted and not (step.accepts and step.accepts(action)):
            usual = _(
                "The rules allow that, but this lesson goes another way."
                " Follow the step in its box."
            )
            raise RequestError(_(step.instead) if step.instead else usual)
        return _finish(self.loaded, step)


@LessonPage.command("next")
def read_on(page: LessonPage, payload: Payload) -> Reply:
    page.access.check_host()
    if payload.version != page.table.version or page.step is None or page.step.move is not None:
        raise Stale
    page.state = replace(page.state, draft="")
    return _finish(page.loaded, page.step)


@LessonPage.command("next_lesson")
def next_lesson(page: LessonPage, payload: Payload) -> Reply:
    if page.following is None:
        raise Missing(_("There is no such lesson."))
    return Go(resume(page.following, page.table.game, page.client.browser).get_absolute_url())


def _finish(loaded: LoadedTable, step: Step) -> LoadedTable:
    actions = [action for action in (step.move, *step.then) if action is not None]
    if not actions:
        return append(loaded, None, StepRead())
    match = loaded.match.copy()
    for action in actions:
        match.advance(action)
    return moves.store(loaded, match, By.PERSON)


def find_lesson(game: str, key: str) -> Lesson:
    for lesson in screen_for(game).lessons():
        if lesson.key == key:
            return lesson
    raise Missing(_("There is no such lesson."))


def attempts(game: str, browser: str) -> QuerySet[Table]:
    mine = Table.objects.filter(keys__player__devices=browser)
    return mine.filter(game=game, purpose=Table.Purpose.LESSON)


def resume(lesson: Lesson, game: str, browser: str, again: bool = False) -> Table:
    """Go on where the learner left off, unless they ask to start again."""
    unfinished = attempts(game, browser).filter(lesson=lesson.key, version__lt=len(lesson.steps))
    if table := unfinished.first():
        if again:
            start_afresh(table, record=lesson.start().record())
        return table
    count_new_table()
    match = lesson.start()
    # Nobody is given the other seats, so only the lesson moves for them.
    occupants = [HERE if seat == lesson.seat else REMOTE for seat in range(len(match.players))]
    fields = {"purpose": Table.Purpose.LESSON, "lesson": lesson.key, "hints": False}
    return create_table(match, occupants, browser, record=match.record(), **fields)
