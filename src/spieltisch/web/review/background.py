"""A thread that gives each waiting analysis a slice in turn."""

import logging
import queue
import threading
from contextlib import suppress
from functools import cache

from django.db import close_old_connections

from spieltisch.web.review.analysis import advance, is_reviewable
from spieltisch.web.review.models import Analysis
from spieltisch.web.tables.errors import Missing
from spieltisch.web.tables.sitting import Sitting, load

log = logging.getLogger(__name__)

_line: queue.Queue[str] = queue.Queue()
_in_line: set[str] = set()
_lock = threading.Lock()


def carry_on(sitting: Sitting) -> None:
    """A stored slice changes the table's page, which brings the table here again."""
    if is_reviewable(sitting):
        analysis = Analysis.objects.filter(table=sitting.table).defer("findings").first()
        if analysis is not None and analysis.is_due:
            line_up(sitting.table.id)


def line_up(table_id: str) -> None:
    with _lock:
        _start_thread()
        if table_id not in _in_line:
            _in_line.add(table_id)
            _line.put(table_id)


@cache
def _start_thread() -> None:
    threading.Thread(target=_work, name="review", daemon=True).start()


def _work() -> None:
    while table_id := _line.get():
        with _lock:
            _in_line.remove(table_id)
        try:
            with suppress(Missing):
                advance(load(table_id))
        except Exception:
            log.exception("table %s: the review will go on later", table_id)
        finally:
            close_old_connections()
