"""Where in its tree a board's page stands, and who is looking."""

from django.utils.functional import cached_property
from msgspec.structs import replace

from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match, read_action
from spieltisch.core.values import Action, EndGame
from spieltisch.web.common.errors import Forbidden, Stale
from spieltisch.web.pages.table.state import Client, PageState
from spieltisch.web.plans import boards, lines
from spieltisch.web.plans.tree import GAME, Comment, Tree, Variation
from spieltisch.web.review.analysis import is_reviewable
from spieltisch.web.review.panel import chosen_seat
from spieltisch.web.review.report import Report, report_on
from spieltisch.web.tables.access import tokens_of
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.models import NoSuchTable
from spieltisch.web.tables.moves import skip_forced


def placed(state: PageState, place: str) -> PageState:
    """Without what was meant for another position."""
    if state.place == place:
        return state
    return replace(state, place=place, draft="", effort=1, tried="", gives_up=False)


class Position:
    def __init__(self, board: LoadedTable, client: Client, state: PageState) -> None:
        self.board, self.client, self.game = board, client, boards.game_of(board)
        self.tree, self.is_mine = boards.tree_of(board), board.access(client.tokens).is_host
        if not self.is_mine and not (self.tree.is_shared and boards.may_share(self.game)):
            raise NoSuchTable
        self.is_open, deal = boards.is_open(self.game), boards.deal_of(board.table)
        self.owner = deal.seat
        self.seats = self.game.access(tokens_of(client.browser, self.game.table.id)).seats
        """The reader's in the game."""

        # Where others use the same browser, a hand-over guards it as it guards the game.
        to_act = self.game.match.to_act
        is_guarded = not self.is_open and self.owner is not None and self.seats != {self.owner}
        self.may_uncover = self.owner in self.seats and (
            to_act == self.owner or to_act not in self.seats
        )
        self.is_covered = is_guarded and not (self.may_uncover and state.seat == self.owner)
        self.deal = None if self.is_open else replace(deal, seat=None) if self.is_covered else deal
        """Of the game's own line."""
        if not self.is_open:
            self.tree = Tree() if self.is_covered else self._without_others_secrets()

        self.variation, at = self._settled(state.line, state.at)
        self.line = self.variation.id if self.variation else GAME
        if self.variation:
            self.history = lines.the_variation(self.game, self.tree.path(self.line))
        else:
            last = self.game.history.played
            self.history = lines.the_game(
                self.game.history, min(last if at is None else at, last), self.deal
            )
        self.at = self.history.played if at is None else min(at, self.history.played)
        self.place = f"{self.line} {self.at}"
        self.has_moved_on = state.place != self.place
        """Since the page was drawn."""
        self.state = replace(
            placed(state, self.place),
            at=at,
            line=state.line if self.is_covered else self.line,
            seat=None if self.is_covered else state.seat,
            played=self.history.played,
            puzzle="",
        )

    def _without_others_secrets(self) -> Tree:
        """An undo has reopened the game, if there are any."""
        own = [v for v in self.tree.variations if v.deal and v.deal.seat == self.owner]
        known = {GAME, *(variation.id for variation in own)}
        comments = [comment for comment in self.tree.comments if comment.line in known]
        return replace(self.tree, variations=own, comments=comments)

    def _settled(self, line: int, at: int | None) -> tuple[Variation | None, int | None]:
        """A position belongs to the first line that reaches it."""
        for variation in reversed(self.tree.path(line)):
            if at is None or at > variation.start:
                return variation, at
            if at == variation.start and self.is_cut_off(variation):
                return variation, at
        return None, at

    def is_cut_off(self, hanging: Variation | Comment) -> bool:
        """Whether an undo has taken the moves before it out of the game."""
        if isinstance(hanging, Variation):
            line, at = hanging.parent, hanging.start
        else:
            line, at = hanging.line, hanging.at
        return line == GAME and self.game.history.has_taken_back(hanging.version, at)

    @cached_property
    def match(self) -> Match:
        return self.history.at(self.at)

    @cached_property
    def report(self) -> Report | None:
        return report_on(self.game) if is_reviewable(self.game) else None

    @property
    def reader(self) -> int | None:
        """The seat whose story is told."""
        return chosen_seat(self.state, self.game, self.seats)

    @property
    def root(self) -> int:
        """Where this line leaves the game."""
        return self.tree.path(self.line)[0].start if self.variation else self.at

    def gains(self) -> list[int]:
        before = self.match.rules.scores(self.match.steps[self.root].state)
        return [now - then for now, then in zip(self.match.scores, before, strict=True)]

    def comment_in(self, tree: Tree) -> Comment | None:
        here = (c for c in tree.comments if (c.line, c.at) == (self.line, self.at))
        return next((comment for comment in here if not self.is_cut_off(comment)), None)

    def next_moves(self, at: int) -> dict[Action, tuple[int, int]]:
        """The moves known after that many actions of this line, with where each leads."""
        variation, _at = self._settled(self.line, at)
        line, rules, moves = variation.id if variation else GAME, self.match.rules, {}
        deal = variation.deal if variation else self.deal
        own = (
            [(variation, ply) for start, ply in variation.placed() if start == at]
            if variation
            else []
        )
        # Under another deal the game's own move leads elsewhere, and it may be a secret.
        game = self.game.history
        if not variation and deal is None and at < game.played:
            moves[game.match.actions[at]] = GAME, game.moves[game.move_after(at)].end
        branches = (
            b for b in self.tree.branches(line, at) if b.deal == deal and not self.is_cut_off(b)
        )
        for each, ply in (*own, *((branch, branch.moves[0]) for branch in branches)):
            moves.setdefault(read_action(rules, ply.actions[0]), (each.id, at + len(ply.actions)))
        return moves

    def after(self, action: Action) -> PageState:
        """Follow the tree if it has that move, and else add it."""
        if self.is_covered:
            raise Forbidden(_("That is not your seat."))
        if self.has_moved_on:
            raise Stale
        if known := self.next_moves(self.at).get(action):
            return replace(self.state, line=known[0], at=known[1])
        if isinstance(action, EndGame):
            raise Forbidden(_("That is not possible on this page."))
        match = self.match.copy()
        match.advance(action)
        skip_forced(match)
        self.check_mine()
        ply = boards.ply_of(match, self.at, len(match.steps) - 1)
        with boards.changing(self.board) as tree:
            line = tree.find(self.line)
            if line != self.variation:
                raise Stale
            if line and line.end == self.at:
                line.moves.append(ply)
            else:
                deal = line.deal if line else self.deal
                line = tree.begin(self.line, self.at, self.game.table.version, deal, [ply])
        return replace(self.state, line=line.id, at=None)

    def check_mine(self) -> None:
        if self.is_covered:
            raise Forbidden(_("That is not your seat."))
        if not self.is_mine:
            raise Forbidden(_("This board is somebody else’s. Copy it to your own to change it."))
