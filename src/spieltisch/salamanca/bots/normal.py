"""`normal` tries a few ways to play its turn, and picks the position that it values most."""

from random import Random

from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Give, PlayCard
from spieltisch.salamanca.bots.base import Player
from spieltisch.salamanca.bots.cards import card_estimates, card_to_give
from spieltisch.salamanca.bots.turns import Planner
from spieltisch.salamanca.bots.valuation import position
from spieltisch.salamanca.bots.weights import tuned
from spieltisch.salamanca.state import Stage
from spieltisch.salamanca.view import SalamancaView

WIDTH = 2


class Normal(Player):
    def decide(self, view: SalamancaView, chance: Random) -> Action:
        state, scales = position(view), tuned(len(view.players))
        if state.stage is Stage.CARD:
            estimates = card_estimates(state, scales)
            return PlayCard(max(estimates, key=estimates.__getitem__))
        if state.stage is Stage.GIVE:
            return Give(card_to_give(state, scales))
        return Planner(scales, WIDTH).plans(state)[0].first
