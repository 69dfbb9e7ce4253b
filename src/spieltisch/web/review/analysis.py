"""Keeping a table's analysis in step with its game."""

import hashlib
import logging
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from importlib.metadata import version

import msgspec
from django.db.models import F

from spieltisch.core.match import Match
from spieltisch.web.live.pools import REVIEWS
from spieltisch.web.review.examining import examine_from
from spieltisch.web.review.models import Analysis
from spieltisch.web.tables import records
from spieltisch.web.tables.changes import amend
from spieltisch.web.tables.errors import NotStored, storing
from spieltisch.web.tables.progress import By
from spieltisch.web.tables.sitting import Sitting

log = logging.getLogger(__name__)

SLICE_SECONDS = 1.5
PATIENCE = 600.0
"""Long, because the analyst gives way to every other process."""

analyst = REVIEWS.workers
"""Apart from the bots' processes, so that no live table waits for a review."""


def is_reviewable(sitting: Sitting) -> bool:
    """A finished game, or one from a file whose host allows the computer's help."""
    table, moves = sitting.table, sitting.progress.moves
    if not table.is_game or not table.started or not records.is_public(sitting):
        return False
    return not sitting.is_running or (table.hints and bool(moves) and moves[0].by == By.FILE)


def analysis_of(sitting: Sitting) -> Analysis:
    """The stored one, now asked to cover the game as it stands."""
    match, played = sitting.match, sitting.progress.played
    analysis = Analysis.objects.filter(table=sitting.table).first()
    if analysis is None or analysis.digest != _digest(match, analysis.wanted):
        analysis = Analysis(table=sitting.table)
    elif analysis.wanted == played:
        return analysis
    analysis.wanted, analysis.digest = played, _digest(match, played)
    with suppress(NotStored), storing():  # the charts need nothing stored
        analysis.save()
    return analysis


def advance(sitting: Sitting) -> None:
    """Do a slice of the work and store it, so that a restart loses no more than that."""
    analysis = analysis_of(sitting)
    if not analysis.is_due:
        return
    try:
        done, found = analyst.run(
            PATIENCE, examine_from, sitting.match.record(), analysis.done, SLICE_SECONDS
        )
        changes = {"done": done, "findings": analysis.findings + found}
    except (CancelledError, ConnectionError):
        return  # the process was stopped from outside, and the next sweep takes this up again
    except Exception:
        log.exception("table %s: the review failed", sitting.table.id)
        changes = {"failed": True}
    # Another server may have done the same slice, or the game may have changed meanwhile.
    same = Analysis.objects.filter(pk=analysis.pk, digest=analysis.digest, done=analysis.done)
    amend(sitting.table, lambda: same.update(**changes))


def unfinished_tables() -> list[str]:
    due = Analysis.objects.filter(done__lt=F("wanted"), failed=False)
    return list(due.values_list("table_id", flat=True))


def _digest(match: Match, played: int) -> str:
    return hashlib.sha256(msgspec.json.encode([_release(), match.actions[:played]])).hexdigest()


@cache
def _release() -> str:
    return version("spieltisch")
