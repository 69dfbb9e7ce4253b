"""The log: what a seat has seen happen, with the table's own notes and the chat in between."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from heapq import merge
from itertools import islice
from typing import Any, Literal

from msgspec import Struct

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.web.markup.parts import Html, digest
from spieltisch.web.pages.html import TEMPLATES, day, hours
from spieltisch.web.pages.table.base import TablePage
from spieltisch.web.pages.table.state import MOST_LINES
from spieltisch.web.screens.base import Payment, Screen
from spieltisch.web.tables import rows
from spieltisch.web.tables.history import LogEntry, Note, RequestLapsed
from spieltisch.web.tables.models import Message


class Line(Struct):
    key: str
    kind: Literal["heading", "event", "note", "chat"]
    version: int
    text: str
    played: int | None = None
    name: str = ""
    """Of whoever moved or spoke."""
    places: Sequence[str] = ()
    payments: Sequence[Payment] = ()
    reason: str = ""
    """Why a bot moved so."""
    time: int = 0
    """In seconds since 1970, for the page to show in the reader's zone."""


def log_digest(page: TablePage) -> str:
    """While this stays the same, the log only grows at its end."""
    table, state, history = page.table, page.state, page.history
    amendments = table.revision - table.version  # chat is among them
    rewritten = table.restored, amendments, history.last_undo, history.prologue[0].players
    reader = page.seat, page.access.is_spectator, page.hides_totals, language.current()
    return digest([rewritten, page.line_of_play, reader, state.at, state.lines, state.payments])


def draw_log(page: TablePage) -> Html:
    state, history, version = page.state, page.history, page.table.version
    if page.in_history:
        version = history.moves[history.move_after(page.played - 1)].version if page.played else 0
    chat = map(_chat_line, page.chat(version))
    notes = (note for note in reversed(history.notes) if note.version <= version)
    lines = list(islice(_lines(page, page.log(page.played), notes, chat), state.lines + 1))
    has_earlier, lines = len(lines) > state.lines, lines[: state.lines][::-1]
    is_longest = has_earlier and state.lines == MOST_LINES
    return TEMPLATES.part(
        "table/log",
        lines=lines,
        at=state.at,
        payments=state.payments,
        most=has_earlier and not is_longest and MOST_LINES,
        earlier=is_longest and next((line.played for line in lines if line.played), None),
    )


def _chat_line(said: Message) -> Line:
    name = said.name or _("The host")
    line = Line(f"chat-{said.id}", "note", said.version, said.text, time=_seconds(said.created))
    match said.kind:
        case Message.Kind.NUDGE:
            line.text = _("{name} nudges {other}").format(name=name, other=said.text)
        case Message.Kind.REMINDER:
            line.text = _("{name} is reminded that time is running out").format(name=said.text)
        case Message.Kind.AWAY if said.text:
            until = day(date.fromisoformat(said.text))
            line.text = _("{name} is away until {day}").format(name=name, day=until)
        case Message.Kind.AWAY:
            line.text = _("{name} is back").format(name=name)
        case _:
            line.kind, line.name = "chat", name
    return line


def _seconds(time: datetime | None) -> int:
    return int(time.timestamp()) if time else 0


def draw_new_lines(page: TablePage, news: Iterable[LogEntry]) -> Html | None:
    """Those since the page was last drawn, unless they are more than it shows."""
    if page.in_history:
        return ""
    notes = page.history.notes_since(page.state.version)
    lines = list(islice(_lines(page, news, notes), page.state.lines))
    if len(lines) == page.state.lines:
        return None
    return TEMPLATES.part("table/log_lines", lines=lines[::-1], at=None) if lines else ""


def _lines(
    page: TablePage, entries: Iterable[LogEntry], notes: Iterable[Note], chat: Iterable[Line] = ()
) -> Iterator[Line]:
    """Newest first, as all three are."""
    return merge(
        chat,
        _note_lines(page.screen, notes),
        event_lines(page.screen, entries, page.state.payments, page.hides_totals),
        key=lambda line: -line.version,
    )


def event_lines(
    screen: Screen[Any],
    entries: Iterable[LogEntry],
    with_payments: bool = False,
    hide_totals: bool = False,
) -> Iterator[Line]:
    """Newest first, as the entries are."""
    before_the_start = 0  # such entries share a number
    for entry in entries:
        lines: list[Line] = []
        paid: list[Payment] = []
        reason, name = entry.reason, "" if entry.seat is None else entry.players[entry.seat]
        for event in entry.events:
            told = screen.log_line(event, entry.players)
            if told and not (told.has_totals and hide_totals):
                key = f"{entry.played}-{len(lines) + before_the_start}"
                kind: Literal["heading", "event"] = (
                    "heading" if screen.round_name(event) else "event"
                )
                line = Line(key, kind, entry.version, told.text, entry.played, name, told.places)
                line.time = _seconds(entry.time)
                lines.append(line)
            elif not lines:
                reason = None  # the deed itself has no line, and what follows is not its result
            if with_payments:
                paid += screen.payments(event, entry.players)
            if paid and lines:
                lines[-1].payments, paid = [*lines[-1].payments, *paid], []
        if reason and lines and entry.kind and screen.has_line(entry.kind):
            lines[0].reason = language.pick(reason)
        before_the_start += 0 if entry.played else len(lines)
        yield from reversed(lines)


def _note_lines(screen: Screen[Any], notes: Iterable[Note]) -> Iterator[Line]:
    for note in notes:
        if not (text := _sentence(note.data)):
            continue
        if seen := dict.fromkeys(
            filter(None, (screen.secret_in(e, note.players) for e in note.revealed))
        ):
            message = _("{undo}. Already seen: {secrets}")
            text = message.format(undo=text, secrets=language.listing(list(seen)))
        key = "lapse" if isinstance(note.data, RequestLapsed) else "note"
        yield Line(f"{key}-{note.version}", "note", note.version, text, time=_seconds(note.time))


def _sentence(data: rows.RowData | RequestLapsed) -> str:
    new = ""
    match data:
        case rows.Undone(reopens=True):
            message = _("The game had ended, and goes on after an undo for {name}")
        case rows.Undone():
            message = _("Undo for {name}, as agreed") if data.agreed else _("Undo by {name}")
        case rows.UndoRequested():
            message = _("{name} asks to undo")
        case rows.UndoAnswered(agrees=True):
            message = _("{name} agrees to the undo")
        case rows.UndoAnswered(seats=[]):
            message = _("{name} withdraws the request to undo")
        case rows.UndoAnswered():
            message = _("{name} declines the undo")
        case RequestLapsed():
            message = _("The request of {name} to undo has lapsed")
        case rows.HintTaken():
            message = _("{name} takes a hint")
        case rows.Consulted():
            message = _("{name} asks the computer on the analysis board")
        case rows.TimeSet(hours=int(count)):
            message, new = _("The host allows {new} for each move"), hours(count)
        case rows.TimeSet():
            message = _("The host lifts the time limit")
        case rows.StoodIn():
            message = _("{name} is out of time, and a bot plays this turn")
        case rows.SeatChanged(new=new):
            message = {
                "taken": _("{new} takes the seat of {name}"),
                "joined": _("{new} takes a seat"),
                "left": _("{name} leaves, and a bot takes over"),
                "absent": _("{name} has missed too many turns, and a bot takes over"),
                "handed_bot": _("The host hands the seat of {name} to a bot"),
                "handed_here": _("The seat of {name} is now played at the host’s screen"),
                "handed_remote": _("The host hands the seat of {name} to {new}"),
                "handed_open": _("The seat of {name} is open for a new player"),
            }[data.change]
        case _:
            return ""
    return message.format(name=data.name or _("The host"), new=new)
