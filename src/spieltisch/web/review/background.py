"""Giving each waiting analysis a slice in turn."""

import logging
from contextlib import suppress

from django.db import close_old_connections

from spieltisch.web.common.errors import Missing
from spieltisch.web.database.failures import NotStored
from spieltisch.web.live.pools import REVIEWS
from spieltisch.web.review.analysis import advance, is_reviewable
from spieltisch.web.review.models import Analysis
from spieltisch.web.tables.loading import LoadedTable, load

log = logging.getLogger(__name__)

_queued: set[str] = set()


def carry_on(loaded: LoadedTable) -> None:
    """A stored slice changes the table's page, which brings the table here again."""
    table_id = loaded.table.id
    if is_reviewable(loaded) and table_id not in _queued:
        analysis = Analysis.objects.filter(table=loaded.table).defer("findings").first()
        if analysis is not None and analysis.is_due:
            _queued.add(table_id)
            REVIEWS.submit(_do_slice, table_id)


def _do_slice(table_id: str) -> None:
    _queued.discard(table_id)
    try:
        with suppress(Missing, NotStored):  # what could not be stored stays due for the next sweep
            advance(load(table_id))
    except Exception:
        log.exception("table %s: the review will go on later", table_id)
    finally:
        close_old_connections()
