"""The list of games, and what can be done with any of them by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from spieltisch.chesapeake import bots as chesapeake_bots
from spieltisch.chesapeake import interop
from spieltisch.chesapeake.game import GAME as CHESAPEAKE
from spieltisch.core.bots import RandomBot, check_level
from spieltisch.core.files import AnyPath, read_document
from spieltisch.core.game import AnyGame
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.core.refusals import RecordError, SetupError, tamed
from spieltisch.core.replay import Replay, read_saved_game
from spieltisch.core.setup import plain_seed
from spieltisch.core.values import Action
from spieltisch.core.view import View
from spieltisch.salamanca import bots as salamanca_bots
from spieltisch.salamanca.game import GAME as SALAMANCA


@dataclass(frozen=True)
class Listing:
    rules: AnyGame
    bots: Mapping[str, Callable[[int | None], Any]] = field(default_factory=dict)
    """A class for each level above `random`, called with a seed."""
    appraise: Callable[[Any, Sequence[Action]], list[float]] | None = None
    """What each of a view's legal actions is worth, in money. Only the differences tell."""
    read_export: Callable[[dict[str, Any]], Replay] | None = None
    export: Callable[[Match], dict[str, Any]] | None = None
    """Both for the files of 18xx.games. They raise `RecordError`."""


_LISTINGS: list[Listing] = [
    Listing(SALAMANCA, salamanca_bots.BOTS, salamanca_bots.appraise),
    Listing(
        CHESAPEAKE,
        chesapeake_bots.BOTS,
        chesapeake_bots.appraise,
        read_export=interop.read_export,
        export=interop.export,
    ),
]
GAMES = {listing.rules.name: listing for listing in _LISTINGS}


def find_game(name: str) -> AnyGame:
    if name.lower() not in GAMES:
        message = _("There is no game {name}; the games are {known}.")
        raise SetupError(message.format(name=tamed(repr(name)), known=", ".join(GAMES)))
    return GAMES[name.lower()].rules


def new(
    game: str,
    players: Sequence[str],
    *,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    setup: Mapping[str, Any] | None = None,
) -> Match:
    """Start a game for these names, in seat order.

    The same seed gives the same deal, and none gives a deal that cannot be guessed; `setup` gives
    one outright. Raises `ValueError` for players, options or a deal that the game does not allow.
    """
    return Match.start(find_game(game), players, seed=seed, options=options, setup=setup)


def load(path: AnyPath, *, until: int | None = None) -> Match:
    """Open a saved game or an 18xx.games export, checking every move up to the id `until`.

    Raises `RecordError` for a file that cannot be played.
    """
    return replay_of(read_document(path)).run(until)


def replay_of(document: dict[str, Any]) -> Replay:
    try:
        if "format" in document:
            return read_saved_game(document, find_game)
        for listing in GAMES.values():
            if listing.read_export and "title" in document:
                return listing.read_export(document)
    except SetupError as error:
        raise RecordError(str(error)) from None
    raise RecordError(_("The file is neither a saved game nor an 18xx.games export."))


class LevelBot:
    """Plays whichever game it is shown, at one level."""

    def __init__(self, level: str, seed: int | None) -> None:
        self.level = level
        self._bots = {
            name: {"random": RandomBot, **listing.bots}[level](seed)
            for name, listing in GAMES.items()
        }

    def choose(self, view: View) -> Action:
        if not view.legal_actions:
            raise ValueError("The decision is not with this view's seat.")
        action: Action = self._bots[view.game].choose(view)
        return action

    def explain(self, view: View, action: Action) -> str:
        """One line on why it makes that move."""
        reason: str = self._bots[view.game].explain(view, action)
        return reason


def bot(level: str, *, seed: int | None = None) -> LevelBot:
    """A computer player: "random", "easy", "normal" or "hard"."""
    check_level(level)
    return LevelBot(level, plain_seed(seed))
