"""Which actions of an export still stand, once undo and redo are resolved."""

from bisect import bisect_right
from operator import attrgetter
from typing import Any

from msgspec import Struct

from spieltisch.core.files import check_length
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import RecordError, printable

Form = dict[str, Any]
_LAST_ID = 2**63


class Recorded(Struct, gc=False):
    id: int
    form: Form
    moves: list[Form]
    """The action and its automatic ones, less those that change nothing."""


_by_id = attrgetter("id")


def damaged(detail: str) -> RecordError:
    return RecordError(_("The export is damaged: {detail}.").format(detail=printable(detail)))


def is_move(form: Form) -> bool:
    kind = form["type"]
    return kind not in ("message", "log", "undo", "redo") and not kind.startswith("program_")


def recorded(forms: list[Form]) -> list[Recorded]:
    """Every action with its id, which is the next number if it has none."""
    actions: list[Recorded] = []
    number = total = 0
    for form in forms:
        previous, number = number, form.get("id", number + 1)
        if type(number) is not int or not previous < number < _LAST_ID:
            detail = _("the id of the action after {id} is not a higher number")
            raise damaged(detail.format(id=previous))
        flat = _with_automatic(form, number)
        total += len(flat)
        check_length(total)
        actions.append(Recorded(number, form, [part for part in flat if is_move(part)]))
    return actions


def _with_automatic(form: Form, number: int) -> list[Form]:
    flat: list[Form] = []
    waiting = [form]
    while waiting:
        part = waiting.pop()
        is_action = isinstance(part, dict) and isinstance(part.get("type"), str)
        if not is_action or not isinstance(carried := part.get("auto_actions") or [], list):
            raise damaged(_("action {id} has no type, or is not an action").format(id=number))
        check_length(len(flat) + len(waiting) + len(carried))
        flat.append(part)
        waiting += reversed(carried)
    return flat


def standing(actions: list[Recorded]) -> list[Recorded]:
    """Undo and redo only move a mark, so that no file makes this slow."""
    line: list[Recorded] = []
    messages: list[Recorded] = []
    mark = 0
    redo: list[int] = []
    for action in actions:
        match action.form["type"]:
            case "message":
                messages.append(action)
            case "undo":
                redo.append(mark)
                mark = _mark_after_undo(line, mark, action)
            case "redo" if redo:
                mark = redo.pop()
            case "redo":
                raise damaged(_("action {id} has nothing to redo").format(id=action.id))
            case _:
                line[mark:] = [action]
                mark += 1
                redo.clear()
    return sorted(line[:mark] + messages, key=_by_id)


def _mark_after_undo(line: list[Recorded], mark: int, undo: Recorded) -> int:
    target = undo.form.get("action_id")
    if target is None and mark:
        return mark - 1
    if type(target) is int and 0 <= target < undo.id:
        return bisect_right(line, target, hi=mark, key=_by_id)
    raise damaged(_("action {id} has nothing to undo").format(id=undo.id))
