"""“Learn from your mistakes”: a seat's findings as exercises, on the game's analysis board."""

from msgspec.structs import replace

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import Missing
from spieltisch.web.pages.table.base import Payload, Reply, TablePage
from spieltisch.web.pages.table.game import GamePage
from spieltisch.web.pages.table.state import Client, PageState
from spieltisch.web.plans import boards, lines
from spieltisch.web.plans.commands import go_to
from spieltisch.web.plans.exercise import Exercise, ExercisePage, Framing
from spieltisch.web.plans.page import PlanPage
from spieltisch.web.plans.position import Position
from spieltisch.web.review.analysis import is_reviewable
from spieltisch.web.review.report import Report, grade_name, report_on
from spieltisch.web.tables.loading import LoadedTable


class LearnPayload(Payload):
    seat: int


class PracticePage(ExercisePage):
    def __init__(self, here: Position, report: Report, state: PageState) -> None:
        self.here, self.report, self.at = here, report, int(state.puzzle)
        finding = report.findings[self.at]
        exercise = Exercise(
            state.puzzle,
            lines.up_to(here.game.history, self.at),
            finding.better,
            finding.reasons,
            finding.loss,
            {},
            finding.played,
        )
        super().__init__(here.board, here.client, state, exercise)

    def framing(self) -> Framing:
        told, solved = self.report.told[self.at], self.here.tree.solved
        moments = _moments(self.report, told.seat)
        left = [at for at in moments if at not in solved and at != self.at]
        following = next((at for at in left if at > self.at), min(left, default=None))
        task = _("{round}: {player} chose “{move}”. Find a better move.")
        if told.exact:
            task = _("{round}: {player} missed {amount} here. Find the best move.")
        return Framing(
            title=grade_name(told.grade),
            task=task.format(
                round=told.round, player=told.player, move=told.played, amount=told.money
            ),
            solved=len(set(moments) & set(solved)),
            total=len(moments),
            following="" if following is None else str(following),
            ways_out=[
                (_("Review"), go_to(self.here.board, tab="review", whose=told.seat).go),
                (_("Analysis board"), go_to(self.here.board, at=self.at, whose=told.seat).go),
            ],
        )

    def note_solved(self) -> None:
        if self.here.is_mine and self.at not in self.here.tree.solved:
            with boards.changing(self.here.board) as tree:
                tree.solved = sorted({*tree.solved, self.at})
            self.here.tree.solved = tree.solved


def board_or_practice(loaded: LoadedTable, client: Client, state: PageState) -> TablePage:
    if state.puzzle:
        here = Position(loaded, client, replace(state, line=0))
        if here.report and state.puzzle in map(str, here.report.findings):
            return PracticePage(here, here.report, state)
    return PlanPage(loaded, client, state)


def _moments(report: Report, seat: int) -> list[int]:
    return [at for at, finding in report.findings.items() if finding.seat == seat]


def _begin(game: LoadedTable, board: LoadedTable, seat: int) -> Reply:
    moments = _moments(report_on(game), seat) if is_reviewable(game) else []
    if not moments:
        raise Missing(_("It is sure of no mistake."))
    solved = boards.tree_of(board).solved
    return go_to(board, puzzle=next((at for at in moments if at not in solved), moments[0]))


@GamePage.command("learn")
def learn(page: GamePage, payload: LearnPayload) -> Reply:
    board = boards.board_for(page.loaded, page.seat, page.client.browser)
    return _begin(page.loaded, board, payload.seat)


@PlanPage.command("learn")
def learn_on_the_board(page: PlanPage, payload: LearnPayload) -> Reply:
    return _begin(page.here.game, page.here.board, payload.seat)
