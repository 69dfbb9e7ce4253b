"""Opening an 18xx.games export."""

import re
from functools import partial
from typing import Any

import msgspec

from spieltisch.chesapeake.actions import Accept
from spieltisch.chesapeake.components import OFF_THE_RAILS
from spieltisch.chesapeake.game import GAME
from spieltisch.chesapeake.interop import history, site, vintage
from spieltisch.chesapeake.interop.ledger import Ledger
from spieltisch.chesapeake.interop.mismatches import Mismatch, mismatch
from spieltisch.chesapeake.interop.translating import action_for
from spieltisch.chesapeake.snapshot import active
from spieltisch.chesapeake.state import Options, Setup, State
from spieltisch.core.files import check_length, check_length_of
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.core.refusals import IllegalAction, Misplay, RecordError, quoted, refuse
from spieltisch.core.replay import Entry, Replay
from spieltisch.core.setup import read_players
from spieltisch.core.values import convert_tagged

_BY_PLAYER = (site.Bid, site.Par, site.BuyShares, site.SellShares)
_BY_PRIVATE = (site.LayTile, site.PlaceToken, site.Pass)


def read_export(document: dict[str, Any]) -> Replay:
    """For either edition's title. Raises `RecordError`, or `SetupError` for its players."""
    check_length_of(document)
    vintage.check_document(document)
    try:
        export = msgspec.convert(document, site.Export)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise history.damaged(str(error)) from None
    settings = export.settings or site.Settings()
    if settings.optional_rules:
        message = _("The export uses an unknown option, {name}.")
        raise RecordError(message.format(name=quoted(settings.optional_rules[0])))
    players = read_players(GAME, [player.name for player in export.players])
    recorded = history.recorded(export.actions)
    standing = history.standing(recorded)
    moves = [move for action in standing for move in action.moves]
    vintage.check_spelling(moves, export.players)
    match = Match.start(
        GAME,
        players,
        options=Options(True, True, off_the_rails=document["title"] == OFF_THE_RAILS.title),
        setup=Setup(_cv_corporation(export.id, settings.seed, moves)),
    )
    reader = _Reader(match, export.players)
    entries = [
        Entry(action.id, partial(reader.play, action.moves), history.is_move(action.form))
        for action in standing
    ]
    return Replay(match, entries, recorded[-1].id if recorded else 0, vintage.caveat(export))


def _cv_corporation(
    game_id: site.Entity | None, seed: int | str | None, moves: list[history.Form]
) -> str:
    """Until the end of 2023 the site drew by the id despite a seed. Only the CV's par tells."""
    by_id = site.cv_corporation(_number_in(str(game_id)))
    first_par = next((move for move in moves if move["type"] == "par"), {})
    if seed is None or seed == "" or first_par.get("corporation") == by_id:
        return by_id
    return site.cv_corporation(seed if isinstance(seed, int) else _number_in(seed))


def _number_in(text: str) -> int:
    digits = re.search("[0-9]+", text)
    return int(digits[0][-3:]) if digits else 0  # only its remainder by 8 matters


class _Reader:
    def __init__(self, match: Match, players: list[site.Player]) -> None:
        self.match = match
        self.ledger = Ledger(match.state)
        self.seats = {player.key: seat for seat, player in enumerate(players)}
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
            check_length(len(match.steps) - 1)  # with acceptances, or the game could not be saved
            self.ledger.follow(move, step.events)

    def _check_entity(self, move: site.SiteAction, state: State) -> None:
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
