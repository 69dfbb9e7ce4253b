"""A line of the tree as the history of a table, so that the table page can show it."""

from collections.abc import Sequence
from copy import copy

from spieltisch.core.match import Match, Step
from spieltisch.core.refusals import IllegalAction
from spieltisch.core.values import Event
from spieltisch.web.plans.tree import Deal, Variation
from spieltisch.web.tables.history import History, Move
from spieltisch.web.tables.loading import LoadedTable, as_it_was
from spieltisch.web.tables.rows import By


def showing(table: LoadedTable, history: History) -> LoadedTable:
    """The table, as if these were its moves. It must not be stored."""
    shown = LoadedTable(copy(table.table), table.seats)
    shown.history, shown.table.version, shown.table.hints = history, history.version, False
    return shown


def the_game(game: History, at: int, deal: Deal | None) -> History:
    """Without the table's notes, which hold its hints. With a deal, only `at` can be shown."""
    if deal is None:
        return History(game.match, game.changed, game.prologue, None, game.version, game.moves)

    def seen(events: Sequence[Event]) -> list[Event]:
        return [known for event in events if (known := event.seen_by(deal.seat))]

    view = game.match.at(at).view(deal.seat)
    match = Match.sampled(game.match.rules, view, deal.seed, deal.bounded)
    # Every step gets the dealt position, so that no real one is left to give a secret away.
    match.steps = [Step(match.state, seen(s.events), s.seat, s.action) for s in game.match.steps]
    prologue = [entry._replace(events=seen(entry.events)) for entry in game.prologue]
    return History(match, game.changed, prologue, None, game.version, game.moves)


def up_to(history: History, at: int) -> History:
    """A copy that ends there."""
    moves = [move._replace(end=min(move.end, at)) for move in history.moves if move.start < at]
    match = history.match.at(at)
    return History(match, history.changed, history.prologue, None, history.version, moves)


def the_variation(game: LoadedTable, path: Sequence[Variation]) -> History:
    root = path[0]
    then = as_it_was(game, root.version, root.start)
    history = up_to(the_game(then, root.start, root.deal), root.start)
    match, ends = history.match, [*(child.start for child in path[1:]), path[-1].end]
    for variation, end in zip(path, ends, strict=True):
        for at, ply in variation.placed():
            if at >= end:
                break
            try:
                for action in ply.actions[: end - at]:
                    match.advance(action)
            except IllegalAction:  # as after a change of the rules
                match.rewind(at)
                return history
            move = Move(history.version, ply.seat, By.PERSON, at, history.played, match.players)
            history.moves.append(move)
    return history
