"""Why a move, a set-up or a file is refused."""

import re
import reprlib
from collections.abc import Mapping
from enum import Enum, auto
from functools import singledispatch
from typing import Any

import msgspec

from spieltisch.core.language import gettext as _

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Refusal(msgspec.Struct, frozen=True):
    """A broken rule as data: its number, a member of the game's enum of reasons, and figures."""

    rule: str | None
    reason: Enum
    facts: Mapping[str, Any] = {}

    def __str__(self) -> str:
        facts = {name: printable(x) if isinstance(x, str) else x for name, x in self.facts.items()}
        return sentence(self.reason, facts)


def printable(text: object) -> str:
    """Text from outside, made fit for one short line of a terminal or a page."""
    line = _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], _shortened(str(text)))
    return _shortened(line)


def _shortened(line: str) -> str:
    return line if len(line) <= 160 else f"{line[:90]}…{line[-60:]}"


def quoted(value: object) -> str:
    """A value from outside as Python writes it, however long or deep it is."""
    return printable(repr(_shortened(value)) if isinstance(value, str) else reprlib.repr(value))


def refuse(rule: str | None, reason: Enum, **facts: Any) -> Refusal:
    return Refusal(rule, reason, facts)


@singledispatch
def sentence(reason: Enum, facts: Mapping[str, Any]) -> str:
    """Say why, without the rule number. A game's `wording` module registers its enums."""
    raise NotImplementedError(reason)


class Misplay(Enum):
    """Reasons that belong to no game's rules."""

    GAME_OVER = auto()
    OUT_OF_TURN = auto()
    MALFORMED = auto()


@sentence.register(Misplay)
def _misplay(reason: Misplay, facts: Mapping[str, Any]) -> str:
    return {
        Misplay.GAME_OVER: _("The game is over."),
        Misplay.OUT_OF_TURN: _("The decision is with {player}."),
        Misplay.MALFORMED: _("That is not an action of this game: {detail}."),
    }[reason].format_map(facts)


class IllegalAction(ValueError):
    """A refused move; nothing has changed. `rule` is the rule's number, such as "C25", or None."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        self.rule = refusal.rule


class SetupError(ValueError):
    """A game cannot start with these players, options or this deal."""


class RecordError(ValueError):
    """A file that cannot be played.

    For an illegal move, `action` is its id, `rule` the rule and `match` the game up to it.
    """

    def __init__(
        self,
        message: str,
        action: int | None = None,
        rule: str | None = None,
        match: Any = None,
    ) -> None:
        super().__init__(message)
        self.action = action
        self.rule = rule
        self.match = match


def with_rule(refusal: Refusal) -> str:
    """The sentence, followed by its rule number if it has one."""
    if refusal.rule is None:
        return str(refusal)
    return _("{sentence} (rule {rule})").format(sentence=refusal, rule=refusal.rule)
