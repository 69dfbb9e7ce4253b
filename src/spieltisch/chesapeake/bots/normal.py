"""`normal` bids, trades and builds by habit, and takes a rough look at dividends and trains."""

from msgspec.structs import replace

from spieltisch.chesapeake.bots.base import Player
from spieltisch.chesapeake.judge import JUDGE
from spieltisch.chesapeake.judge.building.site import Site
from spieltisch.chesapeake.judge.habits import auction, building
from spieltisch.chesapeake.judge.habits.shares import Trader
from spieltisch.chesapeake.judge.operating import QUICK
from spieltisch.chesapeake.judge.search import Decision
from spieltisch.chesapeake.state import Auction, StockRound
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.values import Action

NOISE = 0.002
HURRY = 3


class Normal(Player):
    def decide(self, view: ChesapeakeView) -> Action:
        state, legal = view.state, view.legal_actions
        assert view.to_act is not None
        if isinstance(state.round, Auction):
            return auction.choose(state, view.to_act, auction.liking(self.chance("auction")))
        decision = Decision(JUDGE.first_net, view, effort=0, caution=2)
        if isinstance(state.round, StockRound):
            return Trader(
                state, decision.appraisal, replace(decision.market().style, hurry=HURRY)
            ).choose()
        if building.is_building(state):
            site = Site(state, decision.appraisal.rounds)
            private = building.private_for_its_tiles(state, legal)
            return private or building.options(site, legal, QUICK)[0][1]
        return self.misjudge(view, decision.search(), NOISE)
