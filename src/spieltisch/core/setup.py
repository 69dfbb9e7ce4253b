"""Checking the players, options and deal that a game starts from."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from random import Random, SystemRandom
from typing import Any

import msgspec

from spieltisch.core.game import AnyGame
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import SetupError, printable, quoted
from spieltisch.core.values import Options

LONGEST_NAME = 60
_MOST_PARTS = 4
"""No character is composed of more."""

# Letters and symbols that are drawn as a gap: Hangul fillers, empty Braille and their kin.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159]")
# With the category Cf, these are Unicode's other default-ignorable code points.
_IGNORABLE = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# Address books wrap names in these. One left open would turn the rest of a sentence round.
_DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def clean_name(name: object) -> str:
    """The name with its spaces and accents in one spelling, however it was typed.

    Every stored game has passed this, so it must never become stricter.
    """
    if not isinstance(name, str):
        raise SetupError(_("Every player needs a name."))
    name = " ".join(name.split(maxsplit=LONGEST_NAME))
    # Normalising takes quadratic time in a run of accents, so the length is checked first too.
    if len(name) > LONGEST_NAME * _MOST_PARTS or (
        len(name := unicodedata.normalize("NFC", name)) > LONGEST_NAME
    ):
        raise SetupError(
            _("A name can have at most {limit} characters.").format(limit=LONGEST_NAME)
        )
    if all(c == " " or unicodedata.category(c) == "Cf" for c in name):
        raise SetupError(_("Every player needs a name."))
    # None of these can stand in an SVG or be sent as UTF-8.
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in name):
        message = _("The name {name} contains a control character.")
        raise SetupError(message.format(name=printable(ascii(name))))
    return name


def check_new_name(name: str, others: Iterable[str]) -> str:
    """The cleaned name for a seat at a table, where it must be seen and told from the others."""
    name = clean_name(_DIRECTIONS.sub("", clean_name(name)))
    look = _appearance(name)
    if all(unicodedata.category(c)[0] in "MZ" for c in look):
        raise SetupError(_("Every player needs a name."))
    if look in map(_appearance, others):
        raise SetupError(_("Two players are called {name}.").format(name=name))
    return name


def _appearance(name: str) -> str:
    """The same for names that differ only in case, in width or in what is not drawn."""
    spaced = _IGNORABLE.sub("", _BLANKS.sub(" ", name))
    drawn = "".join(c for c in spaced if unicodedata.category(c) != "Cf")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", drawn).casefold())
    return " ".join(folded.split())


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
                message.format(game=game.title, name=quoted(name), known=", ".join(known))
            )
    try:
        return msgspec.convert(given, game.options_type)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise SetupError(
            _("An option is wrong: {detail}.").format(detail=printable(error))
        ) from None


def read_setup(game: AnyGame, setup: object) -> Any:
    try:
        return msgspec.convert(setup, game.setup_type)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise SetupError(
            _("The set-up is wrong: {detail}.").format(detail=printable(error))
        ) from None


def chance(seed: int | None) -> Random:
    """With no seed, draw on the system's randomness, so that the deal cannot be guessed."""
    return SystemRandom() if seed is None else Random(plain_seed(seed))


def plain_seed(seed: int | None) -> int | None:
    """`Random` refuses NumPy's integers."""
    return int(seed) if isinstance(seed, Integral) else seed
