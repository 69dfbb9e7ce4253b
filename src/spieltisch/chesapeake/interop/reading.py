"""Opening an 18xx.games export."""

import re
import reprlib
from functools import partial
from typing import Any

import msgspec

from spieltisch.chesapeake.actions import Accept
from spieltisch.chesapeake.components import BASE_GAME, OFF_THE_RAILS
from spieltisch.chesapeake.game import GAME
from spieltisch.chesapeake.interop import history, site
from spieltisch.chesapeake.interop.ledger import Ledger
from spieltisch.chesapeake.interop.mismatches import Mismatch, mismatch
from spieltisch.chesapeake.interop.translating import action_for
from spieltisch.chesapeake.snapshot import active
from spieltisch.chesapeake.state import Options, Setup, State
from spieltisch.core.files import check_length
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.core.refusals import IllegalAction, Misplay, RecordError, refuse
from spieltisch.core.replay import Entry, Replay
from spieltisch.core.values import convert_tagged

_BY_PLAYER = (site.Bid, site.Par, site.BuyShares, site.SellShares)
_BY_PRIVATE = (site.LayTile, site.PlaceToken, site.Pass)


def read_export(document: dict[str, Any]) -> Replay:
    """Raises `RecordError`, or `SetupError` for its players."""
    title = document["title"]
    if title not in (BASE_GAME.title, OFF_THE_RAILS.title):
        message = _(
            "The file is a game of {title}; only 18Chesapeake and Off the Rails can be read."
        )
        raise RecordError(message.format(title=reprlib.repr(title)))
    try:
        export = msgspec.convert(document, site.Export)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise history.damaged(str(error)) from None
    check_length(len(export.actions))
    settings = export.settings or site.Settings()
    if settings.optional_rules:
        message = _("The export uses an unknown option, {name}.")
        raise RecordError(message.format(name=reprlib.repr(settings.optional_rules[0])))
    match = Match.start(
        GAME,
        [player.name for player in export.players],
        options=Options(True, True, off_the_rails=title == OFF_THE_RAILS.title),
        setup=Setup(site.cv_corporation(_seed(export, settings))),
    )
    reader, recorded = _Reader(match, export.players), history.recorded(export.actions)
    entries = [
        Entry(action.id, partial(reader.play, action.moves), history.is_move(action.form))
        for action in history.standing(recorded)
    ]
    return Replay(match, entries, recorded[-1].id if recorded else 0)


def _seed(export: site.Export, settings: site.Settings) -> int:
    if isinstance(settings.seed, int):
        return settings.seed
    digits = re.search("[0-9]+", settings.seed or str(export.id))
    return int(digits[0][-3:]) if digits else 0  # only its remainder by 8 matters


class _Reader:
    def __init__(self, match: Match, players: list[site.Player]) -> None:
        self.match = match
        self.ledger = Ledger(match.state)
        self.seats = {
            player.name if player.id is None else player.id: seat
            for seat, player in enumerate(players)
        }
        if len(self.seats) < len(players):
            raise history.damaged(_("two players have the same id"))

    def play(self, forms: list[history.Form]) -> None:
        match = self.match
        for form in forms:
            try:
                move = convert_tagged(form, site.MOVES)
            except (msgspec.ValidationError, UnicodeError) as error:
                raise IllegalAction(refuse(None, Misplay.MALFORMED, detail=str(error))) from None
            state = match.state
            self._check_entity(move, state)
            step = match.advance(action_for(move, state, self.ledger), imported=True)
            if step.state.offer:  # a record implies the seller's consent
                step = match.advance(Accept(), imported=True)
            self.ledger.follow(move, step.events)

    def _check_entity(self, move: site.Move, state: State) -> None:
        if state.to_act is None:
            raise IllegalAction(refuse(None, Misplay.GAME_OVER))
        if isinstance(move, site.EndGame):
            return
        acting = active(state)
        if move.entity_type == "player":
            if move.entity not in self.seats:
                raise mismatch(None, Mismatch.UNKNOWN_PLAYER, move.entity)
            passes = isinstance(move, site.Pass) and isinstance(acting, int)
            fits = passes or isinstance(move, _BY_PLAYER)
            in_turn = self.seats[move.entity] == state.to_act
        elif move.entity_type == "corporation":
            fits = not isinstance(move, _BY_PLAYER)
            in_turn = move.entity in (state.discarding or (acting,)) and isinstance(acting, str)
        else:
            in_turn = isinstance(acting, str) and not state.discarding
            fits = isinstance(move, _BY_PRIVATE)
            if in_turn and isinstance(move, site.Pass):
                fits = move.entity == state.turn.power
        if not in_turn:
            decider = self.match.players[acting] if isinstance(acting, int) else acting
            raise IllegalAction(refuse(None, Misplay.OUT_OF_TURN, player=decider))
        if not fits:
            raise mismatch(None, Mismatch.WRONG_ENTITY, move.entity)
