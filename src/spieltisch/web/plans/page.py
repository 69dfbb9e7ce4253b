"""The page of an analysis board, on which one browser moves for everyone."""

from functools import partial

from django.utils.functional import cached_property

from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.html import TEMPLATES as PAGES
from spieltisch.web.pages.table.base import TablePage
from spieltisch.web.pages.table.state import Client, PageState
from spieltisch.web.plans import lines
from spieltisch.web.plans.advice import Advice
from spieltisch.web.plans.listing import draw_banner, draw_tree
from spieltisch.web.plans.position import Position
from spieltisch.web.plans.sketches import with_sketches
from spieltisch.web.review.panel import panel_for
from spieltisch.web.screens.base import Drawing, Panel
from spieltisch.web.tables.loading import LoadedTable


class PlanPage(TablePage):
    """While its game has secrets, it holds the real ones of one seat, and deals the rest afresh."""

    def __init__(self, loaded: LoadedTable, client: Client, state: PageState) -> None:
        self.here = here = Position(loaded, client, state)
        self.hides_totals, self.has_result = not here.is_open, here.is_open
        super().__init__(lines.showing(loaded, here.history), client, here.state)
        self.my_turn = False  # nobody is waiting
        self.line_of_play = here.place, here.game.history.last_undo, here.is_covered
        if here.is_mine and not here.is_covered:
            self.may_undo = bool(here.variation) and not self.in_history

    def checked_state(self, state: PageState) -> PageState:
        return state

    @property
    def deciding(self) -> bool:
        return self.seat is not None and not self.match.is_over

    @cached_property
    def seat(self) -> int | None:
        return None if self.here.is_covered else self.match.to_act

    @cached_property
    def advice(self) -> Advice:
        return Advice(self.here, self.screen)

    def gain_in_plan(self) -> int | None:
        if not self.hides_totals or self.seat is None or self.seat == self.here.owner:
            return None
        return self.here.gains()[self.seat]

    def draw(self) -> Drawing:
        drawing = super().draw()
        if self.state.draft or self.here.is_covered:
            return drawing
        return with_sketches(drawing, self.screen, self.view, self.advice.sketches())

    def play(self, action: Action, version: int, warn: bool) -> None:
        self.state = self.here.after(action)

    def covering_controls(self) -> tuple[str, Html] | None:
        if not self.here.is_covered:
            return None
        seat = self.here.owner or 0
        name = self.match.players[seat]
        hand_over = PAGES.part(
            "table/hand_over", name=name, seat=seat, may_confirm=self.here.may_uncover
        )
        return _("This is the plan of {name}").format(name=name), hand_over

    def panels(self) -> list[Panel]:
        tree = Panel("lines", _("Variations"), partial(draw_tree, self.here), "plan")
        review = panel_for(self.here.game, self.here.reader, on_board=True)
        return [*filter(None, [review]), tree]

    def regions(self) -> dict[str, Html]:
        parts = [draw_banner(self.here, self.screen)]
        if not self.here.is_covered:
            parts.append(self.advice.draw())
        return {"banners": PAGES.part("table/all", parts=parts), "moment": ""}
