"""The page of a plan: a private copy of a game, in which one browser moves for everyone."""

from django.utils.functional import cached_property
from msgspec.structs import replace

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import Forbidden, Stale
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.html import TEMPLATES
from spieltisch.web.pages.table.base import Confirm, Go, Payload, Reply, TablePage
from spieltisch.web.pages.table.game import GamePage
from spieltisch.web.pages.table.state import Client, PageState
from spieltisch.web.tables.access import tokens_of
from spieltisch.web.tables.changes import append
from spieltisch.web.tables.loading import LoadedTable, load
from spieltisch.web.tables.models import NoSuchTable
from spieltisch.web.tables.opening import open_plan, plan_of
from spieltisch.web.tables.records import is_public
from spieltisch.web.tables.rows import Undone
from spieltisch.web.tables.undo import nothing_to_undo


class PlanPage(TablePage):
    """It holds the real secrets of one seat, the planner's. The others' are dealt afresh."""

    def __init__(self, loaded: LoadedTable, client: Client, state: PageState) -> None:
        if not loaded.access(client.tokens).is_host:
            raise NoSuchTable
        assert loaded.history.sample is not None
        self.sample, self.game = loaded.history.sample, load(str(loaded.table.source_id))
        self.hides_totals = not is_public(self.game)
        self.has_result = not self.hides_totals
        # Where others use the same browser, a hand-over guards it as it guards the game.
        mine = self.game.access(tokens_of(client.browser, self.game.table.id)).seats
        planner, to_act = self.sample.seat, self.game.match.to_act
        self._is_guarded = self.hides_totals and planner is not None and mine != {planner}
        self._may_uncover = planner in mine and (to_act == planner or to_act not in mine)
        super().__init__(loaded, client, state)
        self.is_covered = self._is_guarded and self.state.seat is None
        self.may_undo = None if self.is_covered else bool(self.history.moves)

    def checked_state(self, state: PageState) -> PageState:
        if not self._is_guarded or (self._may_uncover and state.seat == self.sample.seat):
            return state
        return replace(state, seat=None, at=0)  # the plan's moves would tell of the hand too

    @cached_property
    def seat(self) -> int | None:
        return None if self.is_covered else super().seat

    def gain_in_plan(self) -> int | None:
        if not self.hides_totals or self.seat is None or self.seat == self.sample.seat:
            return None
        return self._gains()[self.seat]

    def _gains(self) -> list[int]:
        before = self.match.rules.scores(self.match.steps[0].state)
        return [now - then for now, then in zip(self.match.scores, before, strict=True)]

    def covering_controls(self) -> tuple[str, Html] | None:
        if not self.is_covered:
            return None
        seat = self.sample.seat or 0
        name = self.match.players[seat]
        hand_over = TEMPLATES.part(
            "table/hand_over", name=name, seat=seat, may_confirm=self._may_uncover
        )
        return _("This is the plan of {name}").format(name=name), hand_over

    def regions(self) -> dict[str, Html]:
        """The effects are changes and not totals, which may be secret."""
        figures, amount = self.screen.plan_figures, self.screen.amount
        then = figures(self.match.at(0).view(None))
        changes = [
            *zip(self.match.players, self._gains(), strict=True),
            *((label, now - then.get(label, 0)) for label, now in figures(self.view).items()),
        ]
        banner = TEMPLATES.part(
            "table/plan",
            effects=[
                (label, "+" if by > 0 else "−", amount(abs(by))) for label, by in changes if by
            ],
            has_secrets=self.match.rules.has_secrets,
            is_behind=self.sample.played != self.game.history.played,
            is_covered=self.is_covered,
            game=self.game.table.id,
        )
        return {"banners": banner}


@GamePage.command("plan")
def plan(page: GamePage, payload: Payload) -> Reply:
    earlier = plan_of(page.loaded, page.seat, page.client.browser)
    if earlier and earlier.history.moves and not payload.confirmed:
        sample = earlier.history.sample
        if page.in_history and sample and sample.played != page.played:
            return Confirm(_("You have a plan from another moment. Drop it, and plan from here?"))
        return Go(earlier.table.get_absolute_url())
    table = open_plan(page.loaded, page.seat, page.played, page.client.browser)
    return Go(table.get_absolute_url())


@PlanPage.command("plan_afresh")
def plan_afresh(page: PlanPage, payload: Payload) -> Reply:
    if page.is_covered:
        raise Forbidden(_("That is not your seat."))
    if page.history.moves and not payload.confirmed:
        return Confirm(_("Drop the moves of this plan, and start from the game as it stands?"))
    open_plan(page.game, page.sample.seat, page.game.history.played, page.client.browser)
    return None


@PlanPage.command("undo")
def undo(page: PlanPage, payload: Payload) -> Reply:
    if payload.version != page.table.version:
        raise Stale
    if not page.may_undo:
        raise nothing_to_undo()
    move = page.history.moves[-1]
    return append(page.loaded, move.seat, Undone(move.start, move.players[move.seat or 0]))
