"""Questions to the computer. No request waits for one: its page is drawn again with the answer."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar

from cachetools import LRUCache, TTLCache

from spieltisch.core.language import gettext as _
from spieltisch.core.language import ngettext
from spieltisch.web.common.limits import caller
from spieltisch.web.live.pools import ANALYSES
from spieltisch.web.markup.parts import digest
from spieltisch.web.tables.changes import announce

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 300.0
"""Long, because it gives way to the live tables."""
MOST_AT_ONCE = 16
"""Boards of one address that may wait."""
FORGET_FAILURE_SECONDS = 30


class Question(Generic[T]):
    def __init__(self, function: Callable[..., T], *arguments: object) -> None:
        self.function, self.arguments = function, arguments
        self.key = digest([function.__name__, arguments])

    @property
    def answer(self) -> T | None:
        with _lock:
            known: T | None = _answers.get(self.key)
        return known


class _Asker(NamedTuple):
    address: str | None
    browser: str
    table_id: str


_lock = Lock()
_answers: LRUCache[str, Any] = LRUCache(2_000)
_failures: TTLCache[str, None] = TTLCache(1_000, FORGET_FAILURE_SECONDS)
_waiting: dict[_Asker, list[Question[Any]]] = {}
"""In the order of their turns. Each has only the questions of the position that it shows now."""


def ask(table_id: str, browser: str, questions: Sequence[Question[Any]]) -> str:
    """Queue those that have no answer yet, and say how they stand; "" if all are answered."""
    asker = _Asker(caller.get(), browser, table_id)
    with _lock:
        unanswered = [each for each in questions if each.key not in _answers]
        due = [each for each in unanswered if each.key not in _failures]
        is_new = asker not in _waiting
        if not is_new:
            _waiting[asker] = due
        if not due:
            return _("The computer has found no answer here.") if unanswered else ""
        if is_new and sum(other.address == asker.address for other in _waiting) >= MOST_AT_ONCE:
            return _("Too many boards at your address are waiting. Come back in a moment.")
        _waiting[asker] = due
        ahead = list(_waiting).index(asker)
    if is_new:
        ANALYSES.submit(_take_turn, asker)
    if not ahead:
        return _("The computer is thinking. Live tables come first.")
    return ngettext(
        "In the queue behind {count} other board. Live tables come first.",
        "In the queue behind {count} other boards. Live tables come first.",
        ahead,
    ).format(count=ahead)


def _take_turn(asker: _Asker) -> None:
    """One question, after which the asker goes to the back."""
    with _lock:
        question = next(iter(_unanswered(asker)), None)
    if question:
        try:
            answer = ANALYSES.workers.run(PATIENCE, question.function, *question.arguments)
            with _lock:
                _answers[question.key] = answer
        except CancelledError:
            return
        except Exception:
            log.exception("table %s: an analysis failed", asker.table_id)
            with _lock:
                _failures[question.key] = None
    with _lock:
        rest = _unanswered(asker)
        del _waiting[asker]
        if rest:
            _waiting[asker] = rest
    announce(asker.table_id)
    if rest:
        ANALYSES.submit(_take_turn, asker)


def _unanswered(asker: _Asker) -> list[Question[Any]]:
    return [q for q in _waiting[asker] if q.key not in _answers and q.key not in _failures]
