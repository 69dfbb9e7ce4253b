"""Finding, opening and changing an analysis board."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db.models import F

from spieltisch.core.language import in_each_language
from spieltisch.core.match import Match
from spieltisch.core.view import phrase_in
from spieltisch.web.common.limits import count_new_table
from spieltisch.web.plans.models import Notes
from spieltisch.web.plans.tree import GAME, Deal, Ply, Tree
from spieltisch.web.players.models import Player
from spieltisch.web.tables.changes import announce, start_afresh
from spieltisch.web.tables.history import Sample
from spieltisch.web.tables.loading import LoadedTable, load
from spieltisch.web.tables.models import Table, locking
from spieltisch.web.tables.opening import HERE, create_table
from spieltisch.web.tables.records import is_public


def game_of(board: LoadedTable) -> LoadedTable:
    return load(board.table.source_id) if board.table.source_id else board


def is_open(game: LoadedTable) -> bool:
    """Whether a board may show its real deal."""
    return game.table.purpose == Table.Purpose.STUDY or is_public(game)


def may_share(game: LoadedTable) -> bool:
    return game.table.purpose == Table.Purpose.STUDY or game.match.is_over


def deal_of(board: Table) -> Deal:
    """With the seat that the board belongs to."""
    if board.source_id is None:
        return Deal(None, 0, True)
    sample = msgspec.convert(board.record, Sample)
    return Deal(sample.seat, sample.seed, sample.bounded)


def board_for(game: LoadedTable, seat: int | None, browser: str) -> LoadedTable:
    """A player has one for a game or, while there are secrets, one for each of their seats."""
    count_new_table()
    with locking(game.table.id):
        own = game.table.plans.filter(keys__player__devices=browser).order_by("created")
        for board in sorted(own, key=lambda board: deal_of(board).seat != seat):
            if deal_of(board).seat == seat or is_open(game):
                return load(board.id)
        sample = Sample(game.table.version, 0, seat, secrets.randbits(48), bounded=True)
        board = create_table(
            game.match,
            [HERE] * len(game.seats),
            browser,
            purpose=Table.Purpose.PLAN,
            source=game.table,
            record=msgspec.to_builtins(sample),
            hints=False,
        )
    return load(board.id)


def ply_of(match: Match, start: int, end: int) -> Ply:
    first, *forced = match.steps[start + 1 : end + 1]
    action, view = first.action, match.at(start).view(None)
    assert action is not None and first.seat is not None
    actions = [step.action.as_dict() for step in (first, *forced) if step.action]
    return Ply(actions, first.seat, in_each_language(lambda: phrase_in(action, view)))


def tree_of(board: LoadedTable) -> Tree:
    if notes := Notes.objects.filter(table=board.table).first():
        return msgspec.convert(notes.tree, Tree)
    tree = Tree()
    # The first release kept a plan's one line as the rows of its table.
    if board.table.version and (sample := (history := board.history).sample) and history.moves:
        moves = [ply_of(history.match, move.start, move.end) for move in history.moves]
        deal = deal_of(board.table) if history.match.rules.has_secrets else None
        tree.begin(GAME, sample.played, sample.version, deal, moves)
    return tree


@contextmanager
def changing(board: LoadedTable) -> Iterator[Tree]:
    """All of the change is stored, or none of it."""
    with locking(board.table.id):
        tree = tree_of(board)
        yield tree
        tree.check_size()
        Notes(table_id=board.table.id, tree=msgspec.to_builtins(tree)).save()
        Table.objects.filter(id=board.table.id).update(revision=F("revision") + 1)
    announce(board.table.id)


def download(player: Player) -> object:
    """The comments on each of their boards."""
    notes = Notes.objects.filter(table__in=player.keys.values("table")).select_related("table")
    return [
        {
            "game": each.table.game,
            "begun": each.table.created.isoformat(),
            "comments": [comment["text"] for comment in each.tree["comments"]],
        }
        for each in notes
    ]


def deal_afresh(board: LoadedTable) -> None:
    if board.table.source_id:
        record = board.table.record | {"seed": secrets.randbits(48), "bounded": True}
        start_afresh(board.table, record=record)
