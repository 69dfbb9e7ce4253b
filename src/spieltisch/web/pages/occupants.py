"""Whom a seat can be given to, as the forms offer it."""

from collections.abc import Collection

from spieltisch.catalog import GAMES
from spieltisch.core.language import gettext as _
from spieltisch.web.tables.opening import HERE, OPEN, Occupant, bot_at

BOT_NAMES = ("Gizmo", "Robo", "Dynamo", "Piston", "Turbo", "Servo", "Rotor")
"""One more than a table has seats."""


def level_name(level: str) -> str:
    return {
        "random": _("Computer, random"),
        "easy": _("Computer, easy"),
        "normal": _("Computer, normal"),
        "hard": _("Computer, hard"),
        "expert": _("Computer, expert"),
    }[level]


def level_names(game: str) -> dict[str, str]:
    """`random` is offered only where a game has no other."""
    levels = GAMES[game].levels
    return {level: level_name(level) for level in levels[1:] or levels}


def occupant_names(game: str) -> dict[str, str]:
    return {HERE.kind: _("At this screen"), OPEN.kind: _("Invite by link"), **level_names(game)}


def occupant_called(key: str) -> Occupant:
    return {HERE.kind: HERE, OPEN.kind: OPEN}.get(key) or bot_at(key)


def bot_name(seat: int, taken: Collection[str]) -> str:
    folded = {name.casefold() for name in taken}
    names = BOT_NAMES[seat % len(BOT_NAMES) :] + BOT_NAMES
    return next(name for name in names if name.casefold() not in folded)
