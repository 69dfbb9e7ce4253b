"""The cheap tricks that a person would try. Each plays as a careful `normal` in all else."""

from spieltisch.salamanca.actions import Conde, Plague, PlayCard, Sell
from spieltisch.salamanca.bots import Normal
from spieltisch.salamanca.components import CELL_NUMBERS, PLAGUE_OF_CARD
from spieltisch.salamanca.judge.encoding import rank
from spieltisch.salamanca.judge.plans import time_is_short
from spieltisch.salamanca.rules.cards import playable
from spieltisch.salamanca.rules.payments import earns_income
from spieltisch.salamanca.sampling import sample_state
from spieltisch.salamanca.state import Stage


class Trick(Normal):
    width, noise = 6, 0.1

    def plans(self, view, chance):
        state, plans = sample_state(view, chance), super().plans(view, chance)
        if state.stage is Stage.CARD and (card := self.card(state)):
            return [plan for plan in plans if plan.first == PlayCard(card)]
        if state.stage in (Stage.CARD, Stage.GIVE):
            return plans
        return [plan for plan in plans if self.likes(state, plan)] or plans

    def card(self, state):
        """The card that the trick calls for, if any."""

    def likes(self, state, plan):
        return True


class Landlord(Trick):
    """Lives off its estates: whatever earns income is kept until the end."""

    def likes(self, state, plan):
        sold = [CELL_NUMBERS[action.cell] for action in plan.actions if isinstance(action, Sell)]
        earning = any(earns_income(state.board, cell, state.options) for cell in sold)
        return time_is_short(state) or not earning


class Flipper(Trick):
    """Goes first whenever it can, and sells in every turn."""

    def card(self, state):
        return max(playable(state), key=lambda card: rank(state.options, card))

    def likes(self, state, plan):
        return plan.has(Sell)


class Parasite(Trick):
    """Never leaves its conde at home."""

    def likes(self, state, plan):
        return state.condes[state.seat] is not None or plan.has(Conde)


class Saboteur(Trick):
    """Plays and uses a plague whenever a rival has an estate, unless it must sell."""

    def card(self, state):
        if self._strikes(state):
            return min(playable(state) & PLAGUE_OF_CARD.keys(), default=None)
        return None

    def likes(self, state, plan):
        return not self._strikes(state) or plan.has(Plague)

    def _strikes(self, state):
        return sum(state.squires) > state.squires[state.seat] and not time_is_short(state)


class Hoarder(Trick):
    """Passes on only its lowest cards, and goes first all through the last third of the game."""

    def card(self, state):
        pick = max if 2 * (len(state.pile) // len(state.hands)) < state.round else min
        return pick(playable(state), key=lambda card: rank(state.options, card))
