"""18Chesapeake's side of the contract with the table page."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from spieltisch.chesapeake.events import Payment as Paid
from spieltisch.chesapeake.rules.ending import private_value, share_value
from spieltisch.chesapeake.runs import best_run_of
from spieltisch.chesapeake.state import Auction
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.core.language import pgettext
from spieltisch.core.values import Action, Event
from spieltisch.web.markup.parts import Html
from spieltisch.web.screens.base import Drawing, Scene, Screen
from spieltisch.web.screens.chesapeake import introduction, log, review, warnings
from spieltisch.web.screens.chesapeake.board import artwork, draw_board
from spieltisch.web.screens.chesapeake.coaching import ChesapeakeCoaching
from spieltisch.web.screens.chesapeake.decisions import decision
from spieltisch.web.screens.chesapeake.lessons import LESSONS
from spieltisch.web.screens.chesapeake.markup import TEMPLATES
from spieltisch.web.screens.chesapeake.orders import ChesapeakeOrders
from spieltisch.web.screens.chesapeake.panels import panels
from spieltisch.web.screens.chesapeake.rulebook import BOOKS
from spieltisch.web.screens.chesapeake.situation import Situation
from spieltisch.web.screens.lessons import Lesson


class ChesapeakeScreen(Screen[ChesapeakeView]):
    folder = Path(__file__).parent
    stylesheets = (
        "chesapeake/map.css",
        "chesapeake/pieces.css",
        "chesapeake/controls.css",
        "chesapeake/holdings.css",
        "chesapeake/panels.css",
        "chesapeake/reference.css",
        "chesapeake/review.css",
    )
    scripts = ("chesapeake/prices.js", "chesapeake/focus.js", "chesapeake/map.js")
    books = BOOKS
    coaching = ChesapeakeCoaching()
    orders = ChesapeakeOrders()

    introduce = staticmethod(introduction.introduce)
    artwork = staticmethod(artwork)
    picture = staticmethod(introduction.picture)
    log_line = staticmethod(log.log_line)
    round_name = staticmethod(log.round_name)
    payments = staticmethod(log.payments)
    measures = staticmethod(review.measures)
    draw_shortfalls = staticmethod(review.draw_shortfalls)
    picture_shortfall = staticmethod(review.picture)
    ending = staticmethod(log.ending)
    amount = staticmethod(money)
    cue = staticmethod(log.cue)
    places = staticmethod(log.places)

    def draw(self, scene: Scene[ChesapeakeView]) -> Drawing:
        now = Situation(scene)
        asked = decision(now)
        controls: Html = ""
        if asked.template:
            # All who watch are shown the same.
            draw = TEMPLATES.render if now.deciding else TEMPLATES.part
            controls = draw(f"decisions/{asked.template}", deciding=now.deciding, **asked.context)
        return Drawing(
            asked.prompt,
            controls,
            draw_board(now, asked.marks),
            panels(now),
            stage=asked.stage,
            focus=asked.marks.focus,
            taps_board=any(not target.chosen for target in asked.marks.targets.values()),
        )

    def is_same_for_all(self, view: ChesapeakeView) -> bool:
        return not isinstance(view.round, Auction)  # which shows each bidder's free cash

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
