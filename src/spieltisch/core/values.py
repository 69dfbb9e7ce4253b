"""Actions, events and options: plain frozen data with a JSON form and a short phrase.

Frozen data forms no cycles, so `gc=False` can spare the collector a game's whole history.
"""

import operator
from collections.abc import Sequence
from functools import cache, reduce, singledispatch
from typing import Any, Self, TypeVar

import msgspec

from spieltisch.core.language import gettext as _

StructT = TypeVar("StructT", bound=msgspec.Struct)


class Value(msgspec.Struct, frozen=True):
    def as_dict(self) -> dict[str, Any]:
        """The JSON form."""
        # to_builtins would keep tuples and integer keys, which JSON does not have.
        form: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return form


def convert_tagged(form: object, kinds: tuple[type[StructT], ...]) -> StructT:
    """The one of these kinds that the form's `type` names. Raises `msgspec.ValidationError`."""
    tag = form.get("type") if isinstance(form, dict) else None
    # msgspec works out a union afresh in every call, which takes thirty times as long as one kind.
    kind = _by_tag(kinds).get(tag) if isinstance(tag, str) else None
    value: StructT = msgspec.convert(form, kind or reduce(operator.or_, kinds))
    return value


@cache
def _by_tag(kinds: tuple[type[msgspec.Struct], ...]) -> dict[object, Any]:
    return {kind.__struct_config__.tag: kind for kind in kinds}


class Options(Value, frozen=True, forbid_unknown_fields=True):
    """A game's options, each a field with its default."""


class Action(Value, frozen=True, gc=False, tag_field="type", forbid_unknown_fields=True):
    """A decision. Each kind names its JSON `type` with `tag=`."""

    def __str__(self) -> str:
        return phrase(self, UNNAMED)


class Event(Value, frozen=True, gc=False, tag_field="type"):
    """Something that happened. Each kind names its JSON `type` with `tag=`."""

    def seen_by(self, seat: int | None) -> "Event | None":
        """What that seat learns of it.

        In a game with secrets, `Match` takes no event that leaves this as it is.
        """
        return self

    def __str__(self) -> str:
        return phrase(self, UNNAMED)


class PublicEvent(Event, frozen=True):
    """In a game with secrets, an event that holds none."""

    def seen_by(self, seat: int | None) -> Self:
        return self


class EndGame(Action, frozen=True, tag="end_game"):
    """Stop early and score the game as it stands. Always accepted and never listed."""


@singledispatch
def phrase(value: Action | Event, players: Sequence[str]) -> str:
    """Say it in the reader's language. A game's `wording` module registers its own kinds."""
    raise NotImplementedError(type(value).__name__)


@phrase.register(EndGame)
def _end_game(value: EndGame, players: Sequence[str]) -> str:
    return _("stop the game")


class _Unnamed(list[str]):
    """Names for where only seat numbers are known."""

    def __getitem__(self, seat: Any) -> Any:
        return _("Seat {number}").format(number=seat)


UNNAMED: Sequence[str] = _Unnamed()
