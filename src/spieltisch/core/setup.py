"""Checking the players, options and deal that a game starts from."""

import unicodedata
from collections.abc import Mapping, Sequence
from numbers import Integral
from random import Random, SystemRandom
from typing import Any

import msgspec

from spieltisch.core.game import AnyGame
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import SetupError, tamed
from spieltisch.core.values import Options

LONGEST_NAME = 60


def clean_name(name: object) -> str:
    """The name with its spaces and accents in one spelling, however it was typed."""
    if not isinstance(name, str) or all(map(_is_invisible, name)):
        raise SetupError(_("Every player needs a name."))
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if len(name) > LONGEST_NAME:
        raise SetupError(
            _("A name can have at most {limit} characters.").format(limit=LONGEST_NAME)
        )
    # None of these can stand in an SVG or be sent as UTF-8.
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in name):
        raise SetupError(
            _("The name {name} contains a control character.").format(name=ascii(name))
        )
    return name


def _is_invisible(character: str) -> bool:
    return character.isspace() or unicodedata.category(character) == "Cf"


def check_seats(game: AnyGame, seats: int) -> None:
    if seats not in game.seats:
        message = _("{game} is for {fewest} to {most} players, not {count}.")
        raise SetupError(
            message.format(game=game.title, fewest=game.seats[0], most=game.seats[-1], count=seats)
        )


def read_players(game: AnyGame, names: Sequence[str]) -> tuple[str, ...]:
    if isinstance(names, str):
        raise SetupError(_("The players must be a list of names."))
    check_seats(game, len(names))
    players = tuple(map(clean_name, names))
    for seat, name in enumerate(players):
        if name in players[:seat]:
            raise SetupError(_("Two players are called {name}.").format(name=name))
    return players


def read_options(game: AnyGame, options: Mapping[str, Any] | Options | None) -> Any:
    given = options.as_dict() if isinstance(options, Options) else dict(options or {})
    known = game.options_type.__struct_fields__
    for name in given:
        if name not in known:
            message = _("{game} has no option {name}; its options are {known}.")
            raise SetupError(
                message.format(game=game.title, name=tamed(repr(name)), known=", ".join(known))
            )
    try:
        return msgspec.convert(given, game.options_type)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise SetupError(_("An option is wrong: {detail}.").format(detail=tamed(error))) from None


def read_setup(game: AnyGame, setup: object) -> Any:
    try:
        return msgspec.convert(setup, game.setup_type)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise SetupError(_("The set-up is wrong: {detail}.").format(detail=tamed(error))) from None


def chance(seed: int | None) -> Random:
    """With no seed, draw on the system's randomness, so that the deal cannot be guessed."""
    return SystemRandom() if seed is None else Random(plain_seed(seed))


def plain_seed(seed: int | None) -> int | None:
    """`Random` refuses NumPy's integers."""
    return int(seed) if isinstance(seed, Integral) else seed
