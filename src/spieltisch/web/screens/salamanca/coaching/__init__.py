"""Salamanca for the review, the analysis board and the puzzles."""

from collections.abc import Mapping, Sequence

from spieltisch.core.language import pgettext
from spieltisch.core.match import Match
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Done, Give, Lay, Plague, PlayCard, Sell, Swap
from spieltisch.salamanca.components import PLAGUE_OF_CARD
from spieltisch.salamanca.drawing import board, pieces
from spieltisch.salamanca.drawing.svg import placed, use
from spieltisch.salamanca.view import SalamancaView
from spieltisch.web.screens.coaching import Coaching, Sketch
from spieltisch.web.screens.salamanca.coaching.episodes import account, episodes
from spieltisch.web.screens.salamanca.log import score_parts


class SalamancaCoaching(Coaching[SalamancaView]):
    label_size = 24
    puzzle_bots = ("random", "easy", "normal")  # `hard` is hardly ever clearly wrong

    episodes = staticmethod(episodes)
    account = staticmethod(account)

    def areas(self) -> Mapping[str, str]:
        return {
            "cards": pgettext("area", "Cards"),
            "tiles": pgettext("area", "Tiles"),
            "sales": pgettext("area", "Sales"),
            "plagues": pgettext("area", "Plagues and the conde"),
        }

    def area(self, view: SalamancaView, played: Action, better: Action) -> str:
        kinds = {type(played), type(better)}
        if kinds & {Plague, Conde}:
            return "plagues"
        if kinds & {PlayCard, Give, Swap}:
            return "cards"
        return "sales" if kinds & {Sell, Done} else "tiles"

    def sketch(self, view: SalamancaView, action: Action) -> Sketch | None:
        seat = view.to_act or 0
        initial = pieces.initials(view.players)[seat]
        match action:
            case Lay():
                svg = pieces.tile(action.tile) + board.squire_on_cell(seat, initial) * action.claim
            case Conde():
                svg = board.conde_on_cell(seat, initial)
            case Plague():
                svg = board.plague_marker(PLAGUE_OF_CARD[view.order[view.turn].value])
            case Sell():
                svg = placed(use("coin"), 25, 25, 0.5)
            case _:
                return None
        x, y = board.corner(action.cell)
        return Sketch(placed(f'{svg}<rect class="rim" {board.SQUARE}/>', x, y), x + 8, y + 6)

    def sources(self, match: Match) -> Sequence[tuple[str, Sequence[int]]]:
        return score_parts(match.view(None))  # type: ignore[arg-type]
