"""What a table's rows add up to."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice, pairwise, takewhile
from typing import Any, NamedTuple, Self

from msgspec import Struct

from spieltisch.catalog import replay_of
from spieltisch.core.files import MOST_ACTIONS
from spieltisch.core.match import Match
from spieltisch.core.refusals import IllegalAction, Misplay, Refusal, refuse
from spieltisch.core.values import Action, Event
from spieltisch.web.tables import rows
from spieltisch.web.tables.models import Row

PROLOGUE_ACTIONS = 3_000
"""How far a plan's log goes back into its game."""
_ENDS_A_REQUEST = rows.Moved, rows.SeatChanged, rows.StoodIn, rows.RequestExpired


class Move(NamedTuple):
    """A decision with the actions that it forced: those after `start`, up to `end`."""

    version: int
    seat: int | None
    by: rows.By
    start: int
    end: int
    players: tuple[str, ...]
    """Who held the seats then."""
    reason: rows.Words | None = None
    time: datetime | None = None


class RequestLapsed(Struct, frozen=True):
    """A move, a change of seat or the clock has ended the request to undo of that name."""

    name: str


class Note(NamedTuple):
    """What the table did besides moving. No undo takes it out of the log."""

    version: int
    seat: int | None
    data: rows.RowData | RequestLapsed
    revealed: Sequence[Event] = ()
    """For an undo, the events taken back with which something hidden had come to light."""
    players: tuple[str, ...] = ()
    time: datetime | None = None


class UndoRequest(NamedTuple):
    version: int
    seat: int | None
    name: str
    to: int
    needs: frozenset[int]


class LogEntry(NamedTuple):
    """One action as a seat saw it. All that came before the table's first has the number 0."""

    played: int
    version: int
    seat: int | None
    players: tuple[str, ...]
    events: Sequence[Event]
    kind: type[Action] | None = None
    reason: rows.Words | None = None
    time: datetime | None = None


class Sample(Struct, frozen=True):
    """Where a plan begins: one seat's view of its source table, dealt afresh."""

    version: int
    played: int
    seat: int | None
    seed: int
    bounded: bool = False
    """Whether the deal took bounded time. The same seed can deal otherwise without."""


@dataclass
class History:
    """Shared between requests once made, so it and its match are only ever read or copied."""

    match: Match
    changed: datetime
    prologue: Sequence[LogEntry]
    """The set-up or, for a plan, the game so far. Newest first."""
    sample: Sample | None = None
    version: int = 0
    moves: list[Move] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    seconds_used: dict[int | None, float] = field(default_factory=dict)
    request: UndoRequest | None = None
    stand_in: int | None = None
    """The seat for which a bot is playing this turn."""
    last_undo: int = 0
    """The version of the latest one."""
    fault: Refusal | None = None
    """Why the stored game no longer replays beyond this position."""

    @classmethod
    def of_record(cls, record: dict[str, Any], created: datetime) -> Self:
        """The limits on files do not apply: whatever is stored opens."""
        match = replay_of(record | {"actions": [], "imported": 0}).match
        try:
            for played, action in enumerate(record["actions"]):
                match.advance(action, imported=played < record.get("imported", 0))
        except IllegalAction as error:
            return replace(cls.of_match(match, created), fault=error.refusal)
        return cls.of_match(match, created)

    @classmethod
    def of_match(cls, match: Match, created: datetime) -> Self:
        steps, players = enumerate(match.steps[1:]), match.players
        moves = [Move(0, step.seat, rows.By.FILE, n, n + 1, players) for n, step in steps]
        setup = LogEntry(0, -1, None, players, match.steps[0].events)
        return cls(match, created, [setup], moves=moves)

    def sampled(self, sample: Sample, created: datetime) -> Self:
        view = self.match.at(sample.played).view(sample.seat)
        match = Match.sampled(self.match.rules, view, sample.seed, sample.bounded)
        earlier = islice(self.log(sample.seat, sample.played), PROLOGUE_ACTIONS)
        prologue = [LogEntry(0, -1, None, entry.players, entry.events) for entry in earlier]
        return type(self)(match, created, prologue, sample)

    @property
    def played(self) -> int:
        return len(self.match.steps) - 1

    @property
    def is_full(self) -> bool:
        """One more action, and its file would not open again."""
        return self.played >= MOST_ACTIONS and not self.match.is_over

    @property
    def is_stuck(self) -> bool:
        return self.fault is not None or self.is_full

    def seconds_by_seat(self, to_act: int | None, now: datetime) -> list[int]:
        used = self.seconds_used | {
            to_act: self.seconds_used.get(to_act, 0) + self._seconds_until(now)
        }
        return [int(used.get(seat, 0)) for seat in range(len(self.match.players))]

    def _seconds_until(self, moment: datetime) -> float:
        return max((moment - self.changed).total_seconds(), 0)  # clocks get set back

    def move_after(self, played: int) -> int:
        """The place in `moves` of the one that went on from that many actions."""
        return bisect_right(self.moves, played, key=lambda move: move.end)

    def at(self, played: int) -> Match:
        """The game after that many actions, under the names of those who then went on with it."""
        if played == self.played:
            return self.match
        match = self.match.at(played)
        match.players = self.moves[self.move_after(played)].players
        return match

    def log(self, seat: int | None, played: int, since: int = -2) -> Iterator[LogEntry]:
        """From that action backwards, as far as the versions are later than `since`."""

        def seen(events: Sequence[Event]) -> list[Event]:
            return [known for event in events if (known := event.seen_by(seat))]

        for place in reversed(range(min(self.move_after(played) + 1, len(self.moves)))):
            if (move := self.moves[place]).version <= since:
                return
            for number in range(min(move.end, played), move.start, -1):
                step = self.match.steps[number]
                kind = type(step.action) if step.action else None
                reason = move.reason if number == move.start + 1 else None
                events = seen(step.events)
                yield LogEntry(
                    number, move.version, step.seat, move.players, events, kind, reason, move.time
                )
        for entry in takewhile(lambda entry: entry.version > since, self.prologue):
            yield entry._replace(events=seen(entry.events))

    def notes_since(self, version: int) -> Iterator[Note]:
        """Newest first."""
        return takewhile(lambda note: note.version > version, reversed(self.notes))

    def undos_since(self, version: int) -> list[rows.Undone]:
        notes = self.notes_since(version) if self.last_undo > version else ()
        return [note.data for note in notes if isinstance(note.data, rows.Undone)]

    def has_taken_back(self, version: int, played: int) -> bool:
        """Whether any of the first so many actions at that version has been undone since."""
        return any(undo.to < played for undo in self.undos_since(version))

    def revealed_after(self, played: int) -> list[Event]:
        """As a spectator saw them."""
        steps, reveals = self.match.steps[played:], self.match.rules.reveals
        return [
            event.seen_by(None) or event
            for before, step in pairwise(steps)
            for event in step.events
            if reveals(before.state, [event])
        ]

    def after(self, stored: Iterable[Row]) -> Self:
        later = replace(
            self,
            match=self.match.copy(),
            moves=self.moves.copy(),
            notes=self.notes.copy(),
            seconds_used=self.seconds_used.copy(),
        )
        for row in stored:
            later.version = row.version
            if later.fault is None:
                try:
                    later._add(row, rows.read_row(row))
                except (LookupError, TypeError, ValueError) as error:
                    later.fault = refuse(None, Misplay.MALFORMED, detail=repr(error))
        return later

    def _add(self, row: Row, data: rows.RowData) -> None:
        if self.request and isinstance(data, _ENDS_A_REQUEST):
            lapsed = RequestLapsed(self.request.name)
            self.notes.append(Note(row.version, row.seat, lapsed, time=row.created))
            self.request = None
        if isinstance(data, rows.Moved):
            self._add_move(row, data)
            return
        revealed = self.revealed_after(data.to) if isinstance(data, rows.Undone) else ()
        self.notes.append(
            Note(row.version, row.seat, data, revealed, self.match.players, row.created)
        )
        match data:
            case rows.Undone():
                self.match.rewind(data.to)
                del self.moves[self.move_after(self.played) :]
                self.request, self.changed, self.last_undo = None, row.created, row.version
                self.stand_in = None
            case rows.UndoRequested():
                needs = frozenset(data.needs)
                self.request = UndoRequest(row.version, row.seat, data.name, data.to, needs)
            case rows.UndoAnswered(agrees=True) if self.request:
                self.request = self.request._replace(needs=self.request.needs - set(data.seats))
            case rows.UndoAnswered():
                self.request = None
            case rows.SeatChanged():
                self._change_seat(row, data)
            case rows.StoodIn():
                self.stand_in = row.seat

    def _add_move(self, row: Row, data: rows.Moved) -> None:
        start, players = self.played, self.match.players
        try:
            for action in data.actions:
                self.match.advance(action)
        except IllegalAction as error:
            self.fault = error.refusal
        move = Move(
            row.version, row.seat, data.by, start, self.played, players, data.reason, row.created
        )
        self.moves.append(move)
        if data.by == rows.By.PERSON or self.match.to_act != self.stand_in:
            self.stand_in = None
        if data.by == rows.By.PERSON:
            thought = self._seconds_until(row.created)
            self.seconds_used[row.seat] = self.seconds_used.get(row.seat, 0) + thought
        self.changed = row.created

    def _change_seat(self, row: Row, data: rows.SeatChanged) -> None:
        names = enumerate(self.match.players)
        self.match.players = tuple(data.new if seat == row.seat else name for seat, name in names)
        if row.seat == self.stand_in:
            self.stand_in = None
        if not self.moves and not data.running:
            self.prologue = [entry._replace(players=self.match.players) for entry in self.prologue]
        if row.seat == self.match.to_act or not data.running:
            self.changed = row.created  # only now does the player to act begin to think
