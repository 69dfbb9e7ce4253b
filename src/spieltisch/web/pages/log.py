"""The log: what a seat has seen happen, with the table's own notes and the chat in between."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import merge
from itertools import islice
from operator import attrgetter
from threading import Lock

from cachetools import LRUCache, cached
from django.template.loader import render_to_string

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.core.values import Event
from spieltisch.web.fragments import fragment
from spieltisch.web.pages.outlook import MOST_LINES
from spieltisch.web.pages.visit import Visit
from spieltisch.web.screens.base import Payment
from spieltisch.web.tables import queries
from spieltisch.web.tables.models import Row
from spieltisch.web.tables.progress import LAPSED, Move, Note


@dataclass
class Line:
    key: str
    kind: str
    """heading, event, note or chat."""
    version: int
    text: str
    played: int | None = None
    seat: int | None = None
    places: Sequence[str] = ()
    payments: Sequence[Payment] = ()
    reason: str = ""
    """Why a bot moved so."""
    speaker: str = ""

    def drawn(self, is_shown: bool = False) -> str:
        context = {"line": self, "is_shown": is_shown}
        return render_to_string("table/log_line.html", context)

    @cached_property
    def html(self) -> str:
        return self.drawn()


def draw_log(visit: Visit) -> str:
    lines, has_earlier = recent_lines(visit)
    outlook = visit.outlook

    def draw(line: Line) -> str:
        return line.drawn(is_shown=True) if outlook.at and line.played == outlook.at else line.html

    context = {
        "more": has_earlier and outlook.lines < MOST_LINES and min(outlook.lines + 300, MOST_LINES),
        "earlier": has_earlier
        and outlook.lines == MOST_LINES
        and next((line.played for line in lines if line.played), None),
        "payments": outlook.payments,
    }
    # The frame hardly ever changes, so it is kept without the lines.
    return fragment("table/log.html", context).replace("</ol>", f"{''.join(map(draw, lines))}</ol>")


def recent_lines(visit: Visit) -> tuple[list[Line], bool]:
    """The lines to show, oldest first, and whether there are earlier ones."""
    wanted = visit.outlook.lines
    last = visit.played
    version = visit.table.version
    if last < visit.outlook.played:
        moves = visit.sitting.progress.moves
        version = moves[bisect_left(moves, last, key=attrgetter("end"))].version if last else 0
    newest_first = merge(
        _chat(visit, version),
        _notes(visit, version),
        happenings(visit, last),
        key=lambda line: -line.version,
    )
    lines = list(islice(newest_first, wanted + 1))
    return lines[:wanted][::-1], len(lines) > wanted


def happenings(visit: Visit, last: int) -> Iterator[Line]:
    """The events of the game as the visit's seat saw them, from action `last` backwards."""
    steps, seat = visit.sitting.match.steps, visit.seat
    for played, move in _backwards(visit, last):
        events = steps[played].events[-visit.outlook.lines - 200 :]  # a plan begins with them all
        seen = tuple(filter(None, [event.seen_by(seat) for event in events]))
        yield from reversed(_lines_of(visit, played, move, seen))


def _backwards(visit: Visit, last: int) -> Iterator[tuple[int, Move | None]]:
    """Each action's number with its move. The set-up is number 0."""
    for move in reversed(visit.sitting.progress.moves):
        for played in range(min(move.end, last), move.start, -1):
            yield played, move
    yield 0, None


def _telling(visit: Visit, played: int, move: Move | None, seen: Sequence[Event]) -> Hashable:
    """All that an action's lines depend on, so seats that saw the same share them."""
    # A row's version tells an action from one that was undone.
    action = visit.table.id, visit.table.restored, move and move.version, played
    shown = visit.outlook.payments, visit.hides_totals, language.current()
    return action, seen, visit.sitting.progress.first_players, shown


@cached(LRUCache(30_000), _telling, Lock())
def _lines_of(visit: Visit, played: int, move: Move | None, seen: Sequence[Event]) -> list[Line]:
    match, screen = visit.sitting.match, visit.screen
    step, version = match.steps[played], move.version if move else -1
    reason = move.reason if move and move.start + 1 == played else None
    players = move.players if move else visit.sitting.progress.first_players
    lines: list[Line] = []
    paid: list[Payment] = []
    for event in seen:
        told = screen.log_line(event, players)
        if told and not (told.has_totals and visit.hides_totals):
            key, kind = f"{played}-{len(lines)}", "heading" if told.heading else "event"
            lines.append(Line(key, kind, version, told.text, played, step.seat, told.places))
        elif not lines:
            reason = None  # the deed itself has no line, and what follows is not its result
        if visit.outlook.payments:
            paid += screen.payments(event, players)
        if paid and lines:
            lines[-1].payments, paid = [*lines[-1].payments, *paid], []
    if reason and lines and step.action and screen.has_line(step.action):
        lines[0].reason = language.pick(reason)
    return lines


def _chat(visit: Visit, version: int) -> Iterator[Line]:
    """Spectators do not listen in."""
    if visit.is_game and not visit.visitor.is_spectator:
        for message in queries.chat(visit.table.id, version, visit.outlook.lines + 1):
            key, speaker = f"chat-{message.id}", message.name or _("The host")
            yield Line(key, "chat", message.version, message.text, speaker=speaker)


def _notes(visit: Visit, version: int) -> Iterator[Line]:
    for note in reversed(visit.sitting.progress.notes):
        if note.version <= version and note.kind != Row.Kind.READ:
            name = note.data["name"] or _("The host")
            text = _wording(note).format(name=name, new=note.data.get("new"))
            players = visit.sitting.match.players
            if seen := dict.fromkeys(visit.screen.secret_in(e, players) for e in note.revealed):
                message = _("{undo}. Already seen: {secrets}")
                text = message.format(undo=text, secrets=language.listing(list(seen)))
            key = f"{'lapse' if note.kind == LAPSED else 'note'}-{note.version}"
            yield Line(key, "note", note.version, text)


def _wording(note: Note) -> str:
    if note.kind == LAPSED:
        return _("The request of {name} to undo has lapsed")
    match note.kind, note.data:
        case Row.Kind.UNDO, {"reopens": True}:
            return _("The game had ended, and goes on after an undo for {name}")
        case Row.Kind.UNDO, {"agreed": True}:
            return _("Undo for {name}, as agreed")
        case Row.Kind.UNDO, _any:
            return _("Undo by {name}")
        case Row.Kind.REQUEST, _any:
            return _("{name} asks to undo")
        case Row.Kind.ANSWER, {"agrees": True}:
            return _("{name} agrees to the undo")
        case Row.Kind.ANSWER, {"seats": []}:
            return _("{name} withdraws the request to undo")
        case Row.Kind.ANSWER, _any:
            return _("{name} declines the undo")
        case Row.Kind.HINT, _any:
            return _("{name} takes a hint")
    return {
        "taken": _("{new} takes the seat of {name}"),
        "joined": _("{new} takes a seat"),
        "left": _("{name} leaves, and a bot takes over"),
        "handed_bot": _("The host hands the seat of {name} to a bot"),
        "handed_here": _("The seat of {name} is now played at the host’s screen"),
        "handed_remote": _("The host hands the seat of {name} to {new}"),
        "handed_open": _("The seat of {name} is open for a new player"),
    }[note.data["change"]]
