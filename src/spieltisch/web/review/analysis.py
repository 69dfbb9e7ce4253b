"""Keeping a table's analysis in step with its game."""

import hashlib
import logging
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from importlib.metadata import version

import msgspec
from django.db import close_old_connections
from django.db.models import F

from spieltisch.analysis.review import Finding
from spieltisch.catalog import GAMES
from spieltisch.core.match import Match
from spieltisch.web.common.errors import Missing
from spieltisch.web.database.failures import NotStored
from spieltisch.web.live.pools import REVIEWS
from spieltisch.web.review.examining import StoredFinding, examine_from
from spieltisch.web.review.models import Analysis
from spieltisch.web.tables import records
from spieltisch.web.tables.changes import amend
from spieltisch.web.tables.loading import LoadedTable, load
from spieltisch.web.tables.models import locking
from spieltisch.web.tables.rows import By

log = logging.getLogger(__name__)

FORMAT = 2
"""Of the stored findings. Those of another are worked out again."""
SLICE_SECONDS = 1.5
PATIENCE = 600.0
"""Long, because the analyst gives way to every other process."""

analyst = REVIEWS.workers
"""Apart from the bots' processes, so that no live table waits for a review."""
_queued: set[str] = set()


def is_reviewable(loaded: LoadedTable) -> bool:
    """A finished game, or one from a file whose host allows the computer's help."""
    table, moves = loaded.table, loaded.history.moves
    if not table.started or not records.is_public(loaded):
        return False
    return not loaded.is_running or (table.hints and bool(moves) and moves[0].by == By.FILE)


def analysis_of(loaded: LoadedTable) -> Analysis:
    """The stored one, now asked to cover the game as it stands."""
    match, played = loaded.match, loaded.history.played if GAMES[loaded.table.game].judge else 0
    analysis = Analysis.objects.filter(table=loaded.table).first()
    if analysis is None or analysis.digest != _digest(match, analysis.wanted):
        analysis = Analysis(table=loaded.table)
    elif analysis.wanted == played:
        return analysis
    analysis.wanted, analysis.digest = played, _digest(match, played)
    with suppress(NotStored), locking(loaded.table.id):  # the charts need nothing stored
        analysis.save()
    return analysis


def findings_of(analysis: Analysis, match: Match) -> list[Finding]:
    stored = msgspec.convert(analysis.findings, list[StoredFinding])
    return [finding.in_game(match) for finding in stored]


def advance(loaded: LoadedTable) -> None:
    """Do a slice of the work and store it, so that a restart loses no more than that."""
    analysis = analysis_of(loaded)
    if not analysis.is_due:
        return
    earlier = msgspec.convert(analysis.findings, list[StoredFinding])
    try:
        done, found = analyst.run(
            PATIENCE, examine_from, loaded.match.record(), analysis.done, earlier, SLICE_SECONDS
        )
        changes = {"done": done, "findings": msgspec.to_builtins(found)}
    except (CancelledError, ConnectionError):
        return  # the process was stopped from outside, and the next sweep takes this up again
    except Exception:
        log.exception("table %s: the review failed", loaded.table.id)
        changes = {"failed": True}
    # Another server may have done the same slice, or the game may have changed meanwhile.
    same = Analysis.objects.filter(pk=analysis.pk, digest=analysis.digest, done=analysis.done)
    amend(loaded.table, lambda: same.update(**changes))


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


def unfinished_tables() -> list[str]:
    due = Analysis.objects.filter(done__lt=F("wanted"), failed=False)
    return list(due.values_list("table_id", flat=True))


def _digest(match: Match, played: int) -> str:
    return hashlib.sha256(
        msgspec.json.encode([FORMAT, _release(), match.actions[:played]])
    ).hexdigest()


@cache
def _release() -> str:
    return version("spieltisch")
