"""Salamanca as the table page sees it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from spieltisch.core.language import gettext as _
from spieltisch.core.language import number
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Done, Lay, Plague, Sell
from spieltisch.salamanca.view import SalamancaView
from spieltisch.web.screens.base import Drawing, Scene, Screen
from spieltisch.web.screens.lessons import Lesson
from spieltisch.web.screens.salamanca import cues, introduction, log, markup, warnings
from spieltisch.web.screens.salamanca.board import draw_board
from spieltisch.web.screens.salamanca.coaching import SalamancaCoaching
from spieltisch.web.screens.salamanca.controls import draw_controls
from spieltisch.web.screens.salamanca.lessons import LESSONS
from spieltisch.web.screens.salamanca.panels import panels
from spieltisch.web.screens.salamanca.prompts import prompt
from spieltisch.web.screens.salamanca.rulebook import BOOKS
from spieltisch.web.screens.salamanca.situation import Situation


class SalamancaScreen(Screen[SalamancaView]):
    folder = Path(__file__).parent
    stylesheets = tuple(
        f"salamanca/{name}.css" for name in ("board", "pieces", "controls", "panels")
    )
    scripts = ("salamanca/screen.js", "salamanca/countdown.js", "salamanca/motion.js")
    place_size = 32
    steady_board = True
    has_sound = True
    books = BOOKS
    coaching = SalamancaCoaching()

    introduce = staticmethod(introduction.introduce)
    picture = staticmethod(introduction.picture)
    log_line = staticmethod(log.log_line)
    round_name = staticmethod(log.round_name)
    cue = staticmethod(cues.cue)
    artwork = staticmethod(markup.artwork)
    secret_in = staticmethod(log.secret_in)
    payments = staticmethod(log.payments)
    score_parts = staticmethod(log.score_parts)
    ending = staticmethod(log.ending)

    def draw(self, scene: Scene[SalamancaView]) -> Drawing:
        now = Situation(scene)
        return Drawing(
            prompt(now),
            draw_controls(now),
            draw_board(now),
            panels(scene.view),
            taps_board=now.has_piece,
        )

    def amount(self, score: int) -> str:
        return number(score)

    def has_line(self, kind: type[Action]) -> bool:
        return kind is not Done

    def places(self, action: Action) -> Sequence[str]:
        return [action.cell] if isinstance(action, Lay | Sell | Conde | Plague) else []

    def warning(self, scene: Scene[SalamancaView], action: Action) -> str | None:
        return warnings.warning(scene.view, action)

    def plan_figures(self, view: SalamancaView) -> Mapping[str, int]:
        return {
            _("{player}'s estates").format(player=name): sum(
                estate.value for estate in view.estates if estate.owner == seat
            )
            for seat, name in enumerate(view.players)
        }

    def lessons(self) -> Sequence[Lesson]:
        return LESSONS


SCREEN = SalamancaScreen()
