"""`hard` searches as the judge does, but with one net, in one future, and a little noise."""

from spieltisch.chesapeake.bots.base import Player
from spieltisch.chesapeake.judge import JUDGE
from spieltisch.chesapeake.judge.search import Decision
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.values import Action

NOISE = 0.001


class Hard(Player):
    def decide(self, view: ChesapeakeView) -> Action:
        return self.misjudge(
            view, Decision(JUDGE.first_net, view, effort=0, caution=2).search(), NOISE
        )
