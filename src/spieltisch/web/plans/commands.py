"""What a game's page and an analysis board can ask for."""

from collections.abc import Collection
from urllib.parse import urlencode

from msgspec.structs import replace

from spieltisch.core.language import gettext as _
from spieltisch.core.match import read_action
from spieltisch.web.common.errors import Forbidden, Stale
from spieltisch.web.pages.table import commands
from spieltisch.web.pages.table.base import Confirm, Go, Payload, Reply, TablePage
from spieltisch.web.pages.table.commands import MovePayload, SeatPayload, YesOrNo
from spieltisch.web.pages.table.game import GamePage
from spieltisch.web.plans import boards, fair_play
from spieltisch.web.plans.advice import asking_seat
from spieltisch.web.plans.listing import may_play_on
from spieltisch.web.plans.page import PlanPage
from spieltisch.web.plans.tree import GAME, Comment, as_comment
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.seats import delete_table
from spieltisch.web.tables.undo import nothing_to_undo


class MomentPayload(Payload):
    at: int | None = None


class LinePayload(Payload):
    line: int


class CommentPayload(Payload):
    text: str


def go_to(board: LoadedTable, **state: object) -> Go:
    query = urlencode({name: value for name, value in state.items() if value not in (None, "")})
    return Go(board.table.get_absolute_url() + (query and f"?{query}"))


@GamePage.command("plan")
def plan(page: GamePage, payload: MomentPayload) -> Reply:
    """In the present of a running game, it goes on with what was last tried there."""
    if not page.may_plan:
        raise Forbidden(_("The game starts when every seat is taken."))
    board, history = boards.board_for(page.loaded, page.seat, page.client.browser), page.history
    at = page.state.at if payload.at is None else max(payload.at, 0)
    if at is None and not page.is_live:
        at = 0
    tried = boards.tree_of(board).branches(GAME, history.played) if at is None else []
    if tried and not history.has_taken_back(tried[-1].version, history.played):
        return go_to(board, line=tried[-1].id)
    return go_to(board, at=at, whose=page.state.whose)


@PlanPage.command("move")
def move(page: PlanPage, payload: MovePayload) -> Reply:
    action, here = read_action(page.match.rules, payload.action), page.here
    if here.is_mine or action in here.next_moves(here.at):
        page.play(action, payload.version, warn=False)
        return None
    here.match.copy().play(action)
    if not payload.confirmed:
        return Confirm(
            _("This board is somebody else’s. Copy it to your own, and try moves there?")
        )
    return copy_board(page, payload)


@PlanPage.command("copy_board")
def copy_board(page: PlanPage, payload: Payload) -> Reply:
    here = page.here
    if here.is_mine:
        raise Stale
    own = boards.board_for(here.game, min(here.seats, default=None), page.client.browser)
    with boards.changing(own) as tree:
        ids = tree.take_in(here.tree)
    return go_to(own, line=ids[here.line], at=here.at, whose=page.state.whose)


@PlanPage.command("undo")
def undo(page: PlanPage, payload: Payload) -> Reply:
    here = page.here
    if here.has_moved_on:
        raise Stale
    if not page.may_undo or not here.variation:
        raise nothing_to_undo()
    start, _ply = list(here.variation.placed())[-1]
    if not payload.confirmed and (
        here.comment_in(here.tree) or here.tree.branches(here.line, here.at)
    ):
        return Confirm(_("Take back this move, with the comment and the variations after it?"))
    _cut(page, here.line, start)
    return None


@PlanPage.command("drop_line")
def drop_line(page: PlanPage, payload: LinePayload) -> Reply:
    if (variation := page.here.tree.find(payload.line)) is None:
        raise Stale
    if not payload.confirmed:
        return Confirm(_("Delete this variation, with its comments and all that branches off it?"))
    _cut(page, variation.id, variation.start)
    return None


def _cut(page: PlanPage, line: int, at: int) -> None:
    here = page.here
    here.check_mine()
    with boards.changing(here.board) as tree:
        if (variation := tree.find(line)) is None or variation != here.tree.find(line):
            raise Stale
        tree.cut(variation, at)
    if line in (each.id for each in here.tree.path(here.line)):
        page.state = replace(page.state, line=line if variation.moves else variation.parent, at=at)


@PlanPage.command("comment")
def comment(page: PlanPage, payload: CommentPayload) -> None:
    """An empty one deletes it."""
    here, text = page.here, as_comment(payload.text)
    here.check_mine()
    with boards.changing(here.board) as tree:
        if tree.find(here.line) != here.variation:
            raise Stale
        if earlier := here.comment_in(tree):
            tree.comments.remove(earlier)
        if text:
            tree.comments.append(Comment(here.line, here.at, here.game.table.version, text))


@PlanPage.command("share")
def share(page: PlanPage, payload: YesOrNo) -> None:
    page.here.check_mine()
    if payload.yes and not boards.may_share(page.here.game):
        raise Forbidden(_("A board can be shared when its game is over."))
    with boards.changing(page.here.board) as tree:
        tree.is_shared = payload.yes


@PlanPage.command("plan_afresh")
def plan_afresh(page: PlanPage, payload: Payload) -> Reply:
    here = page.here
    here.check_mine()
    if (here.tree.variations or here.tree.comments) and not payload.confirmed:
        return Confirm(_("Delete all variations and comments on this board?"))
    with boards.changing(here.board) as tree:
        tree.variations, tree.comments = [], []
    boards.deal_afresh(here.board)
    page.state = replace(page.state, line=GAME, at=here.root if here.variation else page.state.at)
    return None


@PlanPage.command("consult")
def consult(page: PlanPage, payload: Payload) -> None:
    page.here.check_mine()
    fair_play.consult(page.here.game, page.here.seats, asking_seat(page.here))


@PlanPage.command("play_on")
def play_on(page: PlanPage, payload: SeatPayload) -> Reply:
    page.may_play_on = may_play_on(page.here)
    return _play_on(page, payload, page.here.game, page.here.seats)


@GamePage.command("play_on")
def play_on_from_the_game(page: GamePage, payload: SeatPayload) -> Reply:
    return _play_on(page, payload, page.loaded, page.access.seats)


def _play_on(
    page: TablePage, payload: SeatPayload, game: LoadedTable, mine: Collection[int]
) -> Reply:
    """Its bots and hints would help in the game itself, which the other players must allow."""
    if page.may_play_on and len(game.people) > 1:
        asker = max(sorted(mine), key=lambda seat: seat == game.match.to_act, default=0)
        fair_play.consult(game, mine, asker)
    return commands.play_on(page, payload)


@PlanPage.command("delete")
def delete(page: PlanPage, payload: Payload) -> Reply:
    page.here.check_mine()
    delete_table(page.here.board, page.access)
    return Go("/")
