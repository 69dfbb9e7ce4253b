"""`easy` has a beginner's habits, and no search."""

from spieltisch.chesapeake.bots.base import Player
from spieltisch.chesapeake.judge import JUDGE
from spieltisch.chesapeake.judge.habits import beginner
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.values import Action


class Easy(Player):
    def decide(self, view: ChesapeakeView) -> Action:
        chance = self.chance(len(view.events))
        return beginner.choose(JUDGE.first_net, view.state, view.legal_actions, chance)
