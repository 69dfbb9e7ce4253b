"""What a table's rows add up to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple, Self, TypedDict

from spieltisch.catalog import replay_of
from spieltisch.core.match import Match
from spieltisch.core.refusals import IllegalAction, Misplay, RecordError, Refusal, refuse
from spieltisch.web.tables.models import Row, Table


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
    reason: Mapping[str, str] | None = None


class Note(NamedTuple):
    """A row that is no move, and that no undo takes out of the log."""

    version: int
    kind: str
    seat: int | None
    data: Mapping[str, Any]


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
    version: int = 0
    moves: list[Move] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    seconds_used: dict[int | None, float] = field(default_factory=dict)
    request: UndoRequest | None = None
    fault: Refusal | None = None
    """Why the stored game no longer replays beyond this position."""

    @classmethod
    def opening(cls, table: Table) -> Self:
        if table.source is not None:
            sample: Sample = table.record
            rows = table.source.rows.filter(version__lte=sample["version"])
            source = cls.opening(table.source).after(rows).match.at(sample["played"])
            return cls(source.view(sample["seat"]).sample(sample["seed"]), table.created)
        fault = None
        try:
            match = replay_of(table.record).run()
        except RecordError as error:
            if error.match is None or not isinstance(error.__cause__, IllegalAction):
                raise
            match, fault = error.match, error.__cause__.refusal
        moves = [Move(0, step.seat, By.FILE, n, n + 1) for n, step in enumerate(match.steps[1:])]
        return cls(match, table.created, moves=moves, fault=fault)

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
        if row.kind == Row.Kind.MOVE:
            self._add_move(row)
            return
        self.notes.append(Note(row.version, row.kind, row.seat, row.data))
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
                if row.seat == self.match.to_act or not row.data.get("running"):
                    self.changed = row.created  # only now does the player to act begin to think

    def _add_move(self, row: Row) -> None:
        start, by = self.played, By(row.data["by"])
        try:
            for action in row.data["actions"]:
                self.match.advance(action)
        except IllegalAction as error:
            self.fault = error.refusal
        self.moves.append(
            Move(row.version, row.seat, by, start, self.played, row.data.get("reason"))
        )
        if by == By.PERSON:
            thought = (row.created - self.changed).total_seconds()
            self.seconds_used[row.seat] = self.seconds_used.get(row.seat, 0) + thought
        self.request, self.changed = None, row.created
