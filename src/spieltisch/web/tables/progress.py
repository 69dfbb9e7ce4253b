"""What a table's rows add up to."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import Any, NamedTuple, Self, TypedDict

from spieltisch.catalog import replay_of
from spieltisch.core.files import MOST_ACTIONS
from spieltisch.core.match import Match
from spieltisch.core.refusals import IllegalAction, Misplay, Refusal, refuse
from spieltisch.core.values import Event
from spieltisch.web.tables.models import Row


class By(StrEnum):
    """Who made a move."""

    PERSON = "person"
    BOT = "bot"
    ORDER = "order"
    HOST = "host"
    TABLE = "table"
    FILE = "file"


class Move(NamedTuple):
    """A decision with the actions that it forced: those after `start`, up to `end`."""

    version: int
    seat: int | None
    by: By
    start: int
    end: int
    players: tuple[str, ...]
    """Who held the seats then."""
    reason: Mapping[str, str] | None = None


LAPSED = "lapsed"
"""The kind of note that a request to undo leaves when it ends with no answer."""


class Note(NamedTuple):
    """A row that is no move, and that no undo takes out of the log."""

    version: int
    kind: str
    seat: int | None
    data: Mapping[str, Any]
    revealed: Sequence[Event] = ()
    """For an undo, the events taken back with which something hidden had come to light."""


class UndoRequest(NamedTuple):
    seat: int | None
    name: str
    to: int
    needs: frozenset[int]


class Sample(TypedDict):
    """Where a plan begins: one seat's view of its source table, dealt afresh."""

    version: int
    played: int
    seat: int | None
    seed: int


@dataclass
class Progress:
    """Shared between requests once made, so it and its match are only ever read or copied."""

    match: Match
    changed: datetime
    first_players: tuple[str, ...]
    """Who held the seats at the start. `match.players` are those who hold them now."""
    sample: Sample | None = None
    version: int = 0
    moves: list[Move] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    seconds_used: dict[int | None, float] = field(default_factory=dict)
    request: UndoRequest | None = None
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
        moves = [Move(0, step.seat, By.FILE, n, n + 1, players) for n, step in steps]
        return cls(match, created, players, moves=moves)

    def sampled(self, sample: Sample, created: datetime) -> Self:
        """The start of a plan."""
        match = self.match.at(sample["played"]).view(sample["seat"]).sample(sample["seed"])
        return type(self)(match, created, match.players, sample)

    def undos_since(self, version: int) -> list[Note]:
        later = takewhile(lambda note: note.version > version, reversed(self.notes))
        return [note for note in later if note.kind == Row.Kind.UNDO]

    def revealed_after(self, played: int) -> list[Event]:
        steps, reveals = self.match.steps[played:], self.match.rules.reveals
        return [
            event
            for before, step in pairwise(steps)
            for event in step.events
            if reveals(before.state, [event])
        ]

    def players_at(self, played: int) -> tuple[str, ...]:
        """Who held the seats when the action after that many was made."""
        following = bisect_right(self.moves, played, key=attrgetter("end"))
        return self.moves[following].players if following < len(self.moves) else self.match.players

    @property
    def is_full(self) -> bool:
        """One more action, and its file would not open again."""
        return self.played >= MOST_ACTIONS and not self.match.is_over

    @property
    def played(self) -> int:
        return len(self.match.steps) - 1

    def after(self, rows: Iterable[Row]) -> Self:
        later = replace(
            self,
            match=self.match.copy(),
            moves=self.moves.copy(),
            notes=self.notes.copy(),
            seconds_used=self.seconds_used.copy(),
        )
        for row in rows:
            later.version = row.version
            if later.fault is None:
                try:
                    later._add(row)
                except (LookupError, TypeError, ValueError) as error:
                    later.fault = refuse(None, Misplay.MALFORMED, detail=repr(error))
        for seat in range(len(later.match.players)):
            later.match.events_seen_by(seat)  # once here, and not in every page's copy
        return later

    def _add(self, row: Row) -> None:
        if self.request and row.kind in (Row.Kind.MOVE, Row.Kind.SEAT):
            self.notes.append(Note(row.version, LAPSED, row.seat, {"name": self.request.name}))
        if row.kind == Row.Kind.MOVE:
            self._add_move(row)
            return
        revealed = self.revealed_after(row.data["to"]) if row.kind == Row.Kind.UNDO else ()
        self.notes.append(Note(row.version, row.kind, row.seat, row.data, revealed))
        match row.kind:
            case Row.Kind.UNDO:
                self.match.rewind(row.data["to"])
                self.moves = [move for move in self.moves if move.end <= self.played]
                self.request, self.changed = None, row.created
            case Row.Kind.REQUEST:
                needs = frozenset(row.data["needs"])
                self.request = UndoRequest(row.seat, row.data["name"], row.data["to"], needs)
            case Row.Kind.ANSWER if self.request and row.data["agrees"]:
                needs = self.request.needs - set(row.data["seats"])
                self.request = self.request._replace(needs=needs)
            case Row.Kind.ANSWER:
                self.request = None
            case Row.Kind.SEAT:
                self.request = None
                self.match.players = tuple(
                    row.data["new"] if seat == row.seat else name
                    for seat, name in enumerate(self.match.players)
                )
                if not self.moves and not row.data.get("running"):
                    self.first_players = self.match.players
                if row.seat == self.match.to_act or not row.data.get("running"):
                    self.changed = row.created  # only now does the player to act begin to think

    def _add_move(self, row: Row) -> None:
        start, by = self.played, By(row.data["by"])
        try:
            for action in row.data["actions"]:
                self.match.advance(action)
        except IllegalAction as error:
            self.fault = error.refusal
        players, reason = self.match.players, row.data.get("reason")
        self.moves.append(Move(row.version, row.seat, by, start, self.played, players, reason))
        if by == By.PERSON:
            thought = max((row.created - self.changed).total_seconds(), 0)  # clocks get set back
            self.seconds_used[row.seat] = self.seconds_used.get(row.seat, 0) + thought
        self.request, self.changed = None, row.created
