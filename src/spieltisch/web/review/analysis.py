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
from spieltisch.web.pages.table.result import rounds_of
from spieltisch.web.review.examining import Found, examine_from, outline
from spieltisch.web.review.models import Analysis
from spieltisch.web.tables import records
from spieltisch.web.tables.changes import amend
from spieltisch.web.tables.loading import LoadedTable, load
from spieltisch.web.tables.models import Seat, Table, locking
from spieltisch.web.tables.rows import By

log = logging.getLogger(__name__)

FORMAT = 3
"""Of the stored findings. Those of another are worked out again."""
SLICE_SECONDS = 1.5
OUTLINE_POINTS = 80
"""Of the first graph, besides the starts of the rounds."""
PATIENCE = 600.0
"""Long, because the analyst gives way to every other process."""

analyst = REVIEWS.workers
"""Apart from the bots' processes, so that no live table waits for a review."""
_queued: set[str] = set()
_without_graph: set[str] = set()


def is_reviewable(loaded: LoadedTable) -> bool:
    """A game that is over or only studied, or one from a file that allows the computer's help.

    A review is not in the log, so it is not for a running game with people at other screens.
    """
    table = loaded.table
    if table.purpose != Table.Purpose.PLAY:
        return table.purpose == Table.Purpose.STUDY
    if not table.started or not records.is_public(loaded):
        return False
    if not loaded.is_running:
        return True
    moves, is_online = loaded.history.moves, any(s.kind == Seat.Kind.REMOTE for s in loaded.seats)
    return table.hints and not is_online and bool(moves) and moves[0].by == By.FILE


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


def found_in(analysis: Analysis) -> Found:
    return msgspec.convert(analysis.found, Found, str_keys=True)


def findings_of(analysis: Analysis, match: Match) -> list[Finding]:
    return [finding.in_game(match) for finding in found_in(analysis).findings]


def advance(loaded: LoadedTable) -> None:
    """Do a slice of the work and store it, so that a restart loses no more than that."""
    analysis = analysis_of(loaded)
    if not analysis.is_due:
        return
    try:
        changes = _work_on(analysis, loaded.match)
    except (CancelledError, ConnectionError):
        return  # the process was stopped from outside, and the next sweep takes this up again
    except Exception:
        log.exception("table %s: the review failed", loaded.table.id)
        changes = {"failed": True}
    # Another server may have done the same slice, or the game may have changed meanwhile.
    same = Analysis.objects.filter(
        pk=analysis.pk, digest=analysis.digest, sketched=analysis.sketched, done=analysis.done
    )
    amend(loaded.table, lambda: same.update(**changes))


def _work_on(analysis: Analysis, match: Match) -> dict[str, object]:
    record, found, last = match.record(), found_in(analysis), analysis.wanted
    if analysis.sketched < last:
        moments = [*range(0, last, last // OUTLINE_POINTS + 1), last]
        moments += [one.start for one in rounds_of(match)]
        found, progress = analyst.run(PATIENCE, outline, record, moments, found), {"sketched": last}
    else:
        done, found = analyst.run(
            PATIENCE, examine_from, record, analysis.done, found, SLICE_SECONDS
        )
        progress = {"done": done}
    return {**progress, "found": msgspec.to_builtins(found, str_keys=True)}


def carry_on(loaded: LoadedTable) -> None:
    """A stored slice changes the table's page, which brings the table here again."""
    table_id = loaded.table.id
    if is_reviewable(loaded) and table_id not in _queued:
        analysis = Analysis.objects.filter(table=loaded.table).defer("found").first()
        if analysis is not None and analysis.is_due:
            _queued.add(table_id)
            if analysis.sketched < analysis.wanted:
                _without_graph.add(table_id)
            REVIEWS.submit(_take_turn, table_id)


def _take_turn(table_id: str) -> None:
    """Each turn first gives one waiting game its graph, however long the queue is."""
    _queued.discard(table_id)
    if table_id in _without_graph:
        _without_graph.remove(table_id)
    elif _without_graph:
        _do_slice(_without_graph.pop())
    _do_slice(table_id)


def _do_slice(table_id: str) -> None:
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
