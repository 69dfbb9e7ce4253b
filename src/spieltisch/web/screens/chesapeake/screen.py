"""18Chesapeake's side of the contract with the table page."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from spieltisch.chesapeake.events import Payment as Paid
from spieltisch.chesapeake.rules.ending import private_value, share_value
from spieltisch.chesapeake.runs import best_run_of
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.core.language import pgettext
from spieltisch.core.values import Action, Event
from spieltisch.web.markup.parts import Html
from spieltisch.web.screens.base import (
    Drawing,
    Ending,
    Introduction,
    LogLine,
    Measure,
    Payment,
    Round,
    Scene,
    Screen,
)
from spieltisch.web.screens.chesapeake import introduction, log, review, warnings
from spieltisch.web.screens.chesapeake.board import draw_board
from spieltisch.web.screens.chesapeake.decisions import decision
from spieltisch.web.screens.chesapeake.lessons import LESSONS
from spieltisch.web.screens.chesapeake.markup import TEMPLATES
from spieltisch.web.screens.chesapeake.orders import ChesapeakeOrders
from spieltisch.web.screens.chesapeake.panels import panels
from spieltisch.web.screens.chesapeake.reference.panel import reference
from spieltisch.web.screens.chesapeake.situation import Situation
from spieltisch.web.screens.lessons import Lesson


class ChesapeakeScreen(Screen[ChesapeakeView]):
    game = "18chesapeake"
    folder = Path(__file__).parent
    stylesheets = (
        "chesapeake/map.css",
        "chesapeake/controls.css",
        "chesapeake/panels.css",
        "chesapeake/reference.css",
        "chesapeake/review.css",
    )
    scripts = (
        "chesapeake/prices.js",
        "chesapeake/deal.js",
    )
    orders = ChesapeakeOrders()

    def introduce(self) -> Introduction:
        return introduction.introduce()

    def picture(self) -> str:
        return introduction.picture()

    def draw(self, scene: Scene[ChesapeakeView]) -> Drawing:
        now = Situation(scene)
        asked = decision(now)
        controls: Html = ""
        if asked.template:
            # All who watch are shown the same.
            draw = TEMPLATES.render if now.deciding else TEMPLATES.part
            controls = draw(f"decisions/{asked.template}", deciding=now.deciding, **asked.context)
        beside = [*panels(now, with_holdings="holdings" not in asked.context), reference(now.view)]
        return Drawing(asked.prompt, controls, draw_board(now, asked.marks), beside)

    def log_line(self, event: Event, players: Sequence[str]) -> LogLine | None:
        return log.log_line(event, players)

    def round_name(self, event: Event) -> str | None:
        return log.round_name(event)

    def payments(self, event: Event, players: Sequence[str]) -> Sequence[Payment]:
        return log.payments(event, players)

    def score_parts(self, view: ChesapeakeView) -> Sequence[tuple[str, Sequence[int]]]:
        seats = range(len(view.players))
        parts = [
            (_("Cash"), list(view.cash)),
            (_("Shares"), [share_value(view.state, seat) for seat in seats]),
        ]
        privates = [private_value(view.state, seat) for seat in seats]
        return [*parts, (_("Privates"), privates)] if any(privates) else parts

    def score_name(self) -> str:
        return pgettext("review", "Worth")

    def measures(self, rounds: Sequence[Round], ends: Sequence[ChesapeakeView]) -> list[Measure]:
        return review.measures(rounds, ends)

    def draw_shortfalls(self, shortfalls: Sequence[review.ShortRun], is_complete: bool) -> str:
        return review.draw_shortfalls(shortfalls, is_complete)

    def picture_shortfall(self, shortfall: review.ShortRun, which: str) -> str:
        return review.picture(shortfall, which)

    def ending(self, view: ChesapeakeView) -> Ending:
        return log.ending(view)

    def amount(self, score: int) -> str:
        return money(score)

    def places(self, action: Action) -> Sequence[str]:
        return log.places(action)

    def warning(self, scene: Scene[ChesapeakeView], action: Action) -> str | None:
        return warnings.warning(scene.view.state, action, scene.view.players)

    def plan_figures(self, view: ChesapeakeView) -> Mapping[str, int]:
        label = _("Best run of the {corporation}")
        return {
            label.format(corporation=name): best_run_of(view.state, name).revenue
            for name, corporation in view.corporations.items()
            if corporation.floated
        }

    def opening_income(self, events: Sequence[Event], seat: int) -> int:
        """The privates' income (C41)."""
        return sum(e.amount for e in events if isinstance(e, Paid) and e.payee == seat)

    def lessons(self) -> Sequence[Lesson]:
        return LESSONS


SCREEN = ChesapeakeScreen()
