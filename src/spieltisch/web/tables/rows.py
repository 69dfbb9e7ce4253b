"""What a stored row says. The tag is its `kind` column, and the fields are its `data`."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Literal

import msgspec

from spieltisch.core.values import convert_tagged
from spieltisch.web.tables.models import Row

Words = Mapping[str, str]
"""A text in each language."""
SeatChange = Literal[
    "joined", "taken", "left", "absent", "handed_bot", "handed_here", "handed_remote", "handed_open"
]


class By(StrEnum):
    """Who made a move."""

    PERSON = "person"
    BOT = "bot"
    ORDER = "order"
    HOST = "host"
    FILE = "file"


class RowData(msgspec.Struct, frozen=True, tag_field="type", omit_defaults=True):
    """A `name` is that of whoever did it, or "" for a host without a seat."""


class Moved(RowData, frozen=True, tag="move"):
    actions: list[dict[str, Any]]
    """The decision, then those forced by it."""
    by: By
    reason: Words | None = None


class Undone(RowData, frozen=True, tag="undo"):
    to: int
    """How many actions stand afterwards."""
    name: str
    agreed: bool = False
    reopens: bool = False
    """The game had ended."""


class UndoRequested(RowData, frozen=True, tag="request"):
    to: int
    name: str
    needs: list[int]
    """The seats that must agree."""


class UndoAnswered(RowData, frozen=True, tag="answer"):
    agrees: bool
    seats: list[int]
    """Empty if whoever asked withdraws the request."""
    name: str


class SeatChanged(RowData, frozen=True, tag="seat"):
    change: SeatChange
    name: str
    new: str
    running: bool = False
    """Whether the game was."""


class HintTaken(RowData, frozen=True, tag="hint"):
    action: dict[str, Any]
    reason: Words
    name: str


class Consulted(RowData, frozen=True, tag="consulted"):
    """The computer helps on that seat's analysis board until the next move."""

    name: str


class TimeSet(RowData, frozen=True, tag="time"):
    hours: int | None
    """For each move."""
    name: str = ""


class StoodIn(RowData, frozen=True, tag="stand_in"):
    """Time has run out, and a bot plays the seat until the decision passes to another."""

    name: str


class RequestExpired(RowData, frozen=True, tag="expired"):
    """Nobody has answered the request to undo in time."""


class StepRead(RowData, frozen=True, tag="read"):
    """A lesson's step with no move."""


def kind_of(data: type[RowData]) -> str:
    return str(data.__struct_config__.tag)


def read_row(row: Row) -> RowData:
    """Raises `ValueError` or `TypeError` for a damaged one."""
    return convert_tagged({**row.data, "type": row.kind}, _KINDS)


def write_row(data: RowData, **columns: Any) -> Row:
    fields = msgspec.to_builtins(data)
    return Row(kind=fields.pop("type"), data=fields, **columns)


_KINDS = tuple(RowData.__subclasses__())
