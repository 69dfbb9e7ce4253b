from pathlib import Path

from markupsafe import Markup

from spieltisch.core.values import phrase
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.screens.base import Drawing, Introduction, LogLine, Option, Screen
from tests.third_game.drawing import draw

TEMPLATES = Templates(__package__)


class TricksScreen(Screen):
    folder = Path(__file__).parent

    def introduce(self):
        lowest = Option("lowest_wins", "Lowest wins", "The lowest card takes the trick.", "T2")
        return Introduction("Take tricks with three cards.", "a minute", 2, [lowest])

    def picture(self):
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 9">'
            '<rect x="6" y="1" width="4" height="7" rx=".5"/></svg>'
        )

    def draw(self, scene):
        view = scene.view
        plays = view.legal_actions if scene.deciding else ()
        prompt = "The game is over."
        if view.to_act is not None:
            prompt = f"{view.players[view.to_act]} is to play a card"
        hand = TEMPLATES.part("hand", hand=view.hand, plays=plays)
        return Drawing(prompt, hand, Markup(draw(view)), panels=())

    def log_line(self, event, players):
        return LogLine(phrase(event, players))

    def payments(self, event, players):
        return ()

    def score_parts(self, view):
        return [("Tricks", view.points)]

    def amount(self, score):
        return f"{score} points"


SCREEN = TricksScreen()
