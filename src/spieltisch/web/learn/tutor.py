"""Taking a learner through a lesson. Each step adds one row, so the table's version is the step."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action
from spieltisch.web.learn.lessons import Lesson, Step
from spieltisch.web.pages.visit import Visit
from spieltisch.web.screens import screen_for
from spieltisch.web.tables import moves
from spieltisch.web.tables.changes import append
from spieltisch.web.tables.errors import Missing, Stale, TableError, storing
from spieltisch.web.tables.models import Row, Table
from spieltisch.web.tables.opening import HERE, REMOTE, open_table
from spieltisch.web.tables.progress import By
from spieltisch.web.tables.sitting import Sitting, Visitor


@dataclass(frozen=True)
class Coaching:
    lesson: Lesson
    step: Step | None
    """None once the lesson is done."""
    number: int
    figures: Sequence[tuple[str, str]]
    following: Lesson | None


def find_lesson(game: str, key: str) -> Lesson:
    for lesson in screen_for(game).lessons():
        if lesson.key == key:
            return lesson
    raise Missing(_("There is no such lesson."))


def attempts(game: str, browser: str) -> QuerySet[Table]:
    return Table.objects.filter(keys__browser=browser, game=game, purpose=Table.Purpose.LESSON)


def resume(lesson: Lesson, game: str, browser: str, again: bool = False) -> Table:
    """Go on where the learner left off, unless they ask to start again."""
    unfinished = attempts(game, browser).filter(lesson=lesson.key, version__lt=len(lesson.steps))
    if again:
        with storing():
            unfinished.delete()
    return unfinished.first() or _open(lesson, browser)


def _open(lesson: Lesson, browser: str) -> Table:
    match = lesson.start()
    # Nobody is given the other seats, so only the lesson moves for them.
    occupants = [HERE if seat == lesson.seat else REMOTE for seat in range(len(match.players))]
    return open_table(
        match, occupants, browser, purpose=Table.Purpose.LESSON, lesson=lesson.key, hints=False
    )


def coaching(visit: Visit) -> Coaching:
    lesson = find_lesson(visit.table.game, visit.table.lesson)
    course = visit.screen.lessons()
    place = [other.key for other in course].index(lesson.key)
    return Coaching(
        lesson,
        _step(visit.sitting),
        visit.table.version + 1,
        lesson.in_sight(visit.view) if lesson.in_sight else (),
        next(iter(course[place + 1 :]), None),
    )


def prompt_without_move(sitting: Sitting) -> str | None:
    """Where the game's own prompt would have the learner play, or wait for somebody."""
    step = _step(sitting)
    if step is None:
        return _("Lesson done")
    return _("Read the step, then press “Next”") if step.move is None else None


def try_move(sitting: Sitting, action: Action) -> None:
    """Play the move of the step, or say what the rules or the lesson have against this one."""
    step = _step(sitting)
    sitting.match.copy().play(action)
    if step is None:
        raise TableError(_("The lesson is over. Go on with one of the buttons in its box."))
    if step.move is None:
        raise TableError(_("There is nothing to play in this step. Read it, then press “Next”."))
    if action != step.move and not (step.accepts and step.accepts(action)):
        raise TableError(_(step.instead) if step.instead else _usual_objection())
    _finish(sitting, step)


def read_on(sitting: Sitting, visitor: Visitor, version: int) -> None:
    visitor.check_host()
    step = _step(sitting)
    if version != sitting.table.version or step is None or step.move is not None:
        raise Stale
    _finish(sitting, step)


def _usual_objection() -> str:
    return _("The rules allow that, but this lesson goes another way. Follow the step in its box.")


def _step(sitting: Sitting) -> Step | None:
    steps = find_lesson(sitting.table.game, sitting.table.lesson).steps
    return steps[sitting.table.version] if sitting.table.version < len(steps) else None


def _finish(sitting: Sitting, step: Step) -> None:
    actions = [action for action in (step.move, *step.then) if action is not None]
    if not actions:
        append(sitting, Row.Kind.READ, None, {})
        return
    match = sitting.match.copy()
    for action in actions:
        match.advance(action)
    moves.store(sitting, match, By.PERSON)
