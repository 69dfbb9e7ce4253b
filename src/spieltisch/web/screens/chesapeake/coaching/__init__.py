"""18Chesapeake for the review, the analysis board and the puzzles."""

from collections.abc import Mapping

from spieltisch.chesapeake import actions, drawing
from spieltisch.chesapeake.board.faces import face
from spieltisch.chesapeake.drawing import hexes
from spieltisch.chesapeake.drawing.geometry import SIZE, centre, outline, pair
from spieltisch.chesapeake.drawing.map import LETTERING
from spieltisch.chesapeake.drawing.routes import draw_routes
from spieltisch.chesapeake.state import Auction, StockRound
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.language import pgettext
from spieltisch.core.values import Action
from spieltisch.web.screens.chesapeake.coaching import accounts, episodes
from spieltisch.web.screens.coaching import Coaching, Sketch


class ChesapeakeCoaching(Coaching[ChesapeakeView]):
    label_size = 17

    episodes = staticmethod(episodes.episodes)
    account = staticmethod(accounts.account)
    sources = staticmethod(accounts.sources)

    def areas(self) -> Mapping[str, str]:
        return {
            "auction": pgettext("area", "Auction and privates"),
            "shares": pgettext("area", "Shares"),
            "track": pgettext("area", "Track and stations"),
            "trains": pgettext("area", "Trains"),
            "runs": pgettext("area", "Runs and dividends"),
        }

    def area(self, view: ChesapeakeView, played: Action, better: Action) -> str:
        if isinstance(view.round, Auction):
            return "auction"
        if view.discarding:
            return "trains"
        if isinstance(view.round, StockRound):
            return "shares"
        if view.offer:
            return "trains" if view.offer.kind == "train" else "auction"
        match played if isinstance(better, actions.Pass) else better:
            case actions.BuyPrivate():
                return "auction"
            case actions.LayTile() | actions.PlaceStation():
                return "track"
            case actions.Run() | actions.Pay() | actions.Withhold():
                return "runs"
        return "trains"

    def sketch(self, view: ChesapeakeView, action: Action) -> Sketch | None:
        board = view.state.board
        match action:
            case actions.LayTile():
                laid, middle = face(action.hex, action.tile, action.rotation), centre(action.hex)
                holders = board.lay(laid).holders
                stations = tuple(holders.get((action.hex, n), ()) for n in range(len(laid.stops)))
                svg = (
                    f'<g transform="translate({pair(middle)})" {LETTERING}>'
                    f'<path d="{outline()}" fill="{hexes.GROUND[laid.color]}"/>'
                    f"{hexes.track(*hexes.rails(laid))}{hexes.stops(laid, stations)}"
                    f'<path class="rim" d="{outline(SIZE - 2)}"/></g>'
                )
            case actions.PlaceStation():
                spot = drawing.stop_point(board, (action.hex, action.stop))
                middle, token = centre(action.hex), hexes.station(view.state.operating.id, spot)
                svg = f'<g {LETTERING}>{token}</g><path class="rim" d="{outline(SIZE, middle)}"/>'
            case actions.Run(routes=[first, *_]):
                middle, svg = centre(first.stops[0][0]), draw_routes(board, action.routes)
            case _:
                return None
        return Sketch(svg, middle.real - SIZE / 2, middle.imag - SIZE * 0.8)
