"""The list of games, and what can be done with any of them by name."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from spieltisch.chesapeake.listing import LISTING as CHESAPEAKE
from spieltisch.core.bots import check_level
from spieltisch.core.files import AnyPath, read_document
from spieltisch.core.game import AnyGame
from spieltisch.core.judge import AnyJudge
from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing as listing_of
from spieltisch.core.listing import Listing
from spieltisch.core.match import Match
from spieltisch.core.refusals import RecordError, SetupError, quoted
from spieltisch.core.replay import Replay, read_saved_game
from spieltisch.core.setup import plain_seed
from spieltisch.core.values import Action
from spieltisch.core.view import SAMPLERS, View
from spieltisch.salamanca.listing import LISTING as SALAMANCA

GAMES: dict[str, Listing] = {}


def register(listing: Listing) -> None:
    """Add a game. A worker process knows only those that its own imports register."""
    name = listing.rules.name
    if name != name.lower() or GAMES.setdefault(name, listing) is not listing:
        raise ValueError(f"A game needs a name of its own in lower case, not {name!r}.")
    SAMPLERS[name] = partial(Match.sampled, listing.rules)


register(SALAMANCA)
register(CHESAPEAKE)


def find_listing(name: str) -> Listing:
    if name.lower() not in GAMES:
        message = _("There is no game {name}; the games are {known}.")
        raise SetupError(message.format(name=quoted(name), known=", ".join(GAMES)))
    return GAMES[name.lower()]


def find_game(name: str) -> AnyGame:
    return find_listing(name).rules


def find_judge(name: str) -> AnyJudge:
    listing = find_listing(name)
    if listing.judge is None:
        raise SetupError(_("{game} has no judge.").format(game=listing.rules.title))
    return listing.judge()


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
        if "title" in document:
            return _read_export(document)
    except SetupError as error:
        raise RecordError(str(error)) from None
    raise RecordError(_("The file is neither a saved game nor an 18xx.games export."))


def _read_export(document: dict[str, Any]) -> Replay:
    for listing in GAMES.values():
        if listing.read_export and document["title"] in listing.export_titles:
            return listing.read_export(document)
    known = listing_of([title for each in GAMES.values() for title in each.export_titles])
    message = _("The file is a game of {title}; only {known} can be read.")
    raise RecordError(message.format(title=quoted(document["title"]), known=known))


class LevelBot:
    """Plays whichever game it is shown, at one level. Raises `ValueError` if that game lacks it."""

    def __init__(self, level: str, seed: int | None) -> None:
        self.level = level
        self._seed = seed
        self._bots: dict[str, Any] = {}

    def _bot_for(self, view: View) -> Any:
        if view.game not in self._bots:
            self._bots[view.game] = GAMES[view.game].bot(self.level, self._seed)
        return self._bots[view.game]

    def choose(self, view: View) -> Action:
        if not view.legal_actions:
            raise ValueError("The decision is not with this view's seat.")
        action: Action = self._bot_for(view).choose(view)
        return action

    def explain(self, view: View, action: Action) -> str:
        """One line on why it makes that move."""
        reason: str = self._bot_for(view).explain(view, action)
        return reason


def bot(level: str, *, seed: int | None = None) -> LevelBot:
    """A computer player: "random", "easy", "normal", "hard" or "expert"."""
    check_level(level)
    return LevelBot(level, plain_seed(seed))
