"""The cheap tricks that a person would try. Each plays as `normal` does in all else."""

from spieltisch.salamanca.actions import Conde, Plague, PlayCard, Sell
from spieltisch.salamanca.bots.cards import rank
from spieltisch.salamanca.bots.normal import Normal
from spieltisch.salamanca.bots.stacks import later_turns, time_is_short
from spieltisch.salamanca.bots.turns import Planner
from spieltisch.salamanca.bots.valuation import position
from spieltisch.salamanca.bots.weights import tuned
from spieltisch.salamanca.components import CELL_NUMBERS, PLAGUE_OF_CARD
from spieltisch.salamanca.rules.cards import playable
from spieltisch.salamanca.rules.payments import earns_income
from spieltisch.salamanca.state import Stage


class Trick(Normal):
    def decide(self, view, chance):
        state = position(view)
        if state.stage is Stage.CARD and (card := self.card(state)):
            return PlayCard(card)
        if state.stage in (Stage.CARD, Stage.GIVE):
            return super().decide(view, chance)
        plans = Planner(tuned(len(view.players)), width=4).plans(state)
        return next((plan for plan in plans if self.likes(state, plan)), plans[0]).first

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
        return max(playable(state), key=lambda card: rank(state, card))

    def likes(self, state, plan):
        return _has(plan, Sell)


class Parasite(Trick):
    """Never leaves its conde at home."""

    def likes(self, state, plan):
        return state.condes[state.seat] is not None or _has(plan, Conde)


class Saboteur(Trick):
    """Plays and uses a plague whenever a rival has an estate, unless it must sell."""

    def card(self, state):
        if self._strikes(state):
            return min(playable(state) & PLAGUE_OF_CARD.keys(), default=None)
        return None

    def likes(self, state, plan):
        return not self._strikes(state) or _has(plan, Plague)

    def _strikes(self, state):
        return sum(state.squires) > state.squires[state.seat] and not time_is_short(state)


class Hoarder(Trick):
    """Passes on only its lowest cards, and goes first all through the last third of the game."""

    def card(self, state):
        pick = max if 2 * later_turns(state) < state.round else min
        return pick(playable(state), key=lambda card: rank(state, card))


def _has(plan, kind):
    return any(isinstance(action, kind) for action in plan.actions)
