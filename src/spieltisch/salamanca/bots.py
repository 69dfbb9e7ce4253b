"""The levels below `expert`: the judge with less search, or with none and some noise."""

from random import Random

from spieltisch.core.values import Action
from spieltisch.salamanca.actions import PlayCard
from spieltisch.salamanca.judge.encoding import rank
from spieltisch.salamanca.judge.network import shipped
from spieltisch.salamanca.judge.plans import Plan, Planner, time_is_short
from spieltisch.salamanca.judge.remarks import remark
from spieltisch.salamanca.judge.search import Search
from spieltisch.salamanca.judge.survey import holdings
from spieltisch.salamanca.sampling import sample_state
from spieltisch.salamanca.state import Stage
from spieltisch.salamanca.view import SalamancaView


class Normal:
    """Plans its own turn, and does not look at the replies.

    It remembers nothing: a seed and a view always give the same move.
    """

    width = 2
    """How many kinds of cell it tries for each tile."""
    noise = 1.2
    """The most merit that it gives up by chance."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed

    def choose(self, view: SalamancaView) -> Action:
        if not view.legal_actions:
            raise ValueError("The decision is not with this view's seat.")
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        seed = None if self._seed is None else f"{self._seed} {len(view.events)}"
        return self.decide(view, Random(seed))

    def explain(self, view: SalamancaView, action: Action) -> str:
        return remark(view, action)

    def decide(self, view: SalamancaView, chance: Random) -> Action:
        if view.closing and view.stage is Stage.CARD:  # there is nothing left to keep a card for
            cards = [action for action in view.legal_actions if isinstance(action, PlayCard)]
            return max(cards, key=lambda card: rank(view.options, card.value))
        # One draw for each first action, or the noise would favour those with the most plans.
        merits: dict[Action, float] = {}
        for plan in self.plans(view, chance):
            merit = self.merit(plan)
            merits[plan.first] = max(merit, merits.get(plan.first, merit))
        return max(merits, key=lambda action: merits[action] + self.noise * chance.random())

    def plans(self, view: SalamancaView, chance: Random) -> list[Plan]:
        return Planner(shipped(), self.width).plans([sample_state(view, chance)])[0]

    def merit(self, plan: Plan) -> float:
        """In doubloons."""
        return plan.lead


class Hard(Normal):
    """Searches its turns a little, but plays the card that the net likes at first sight."""

    noise, effort = 0.1, 0.3

    def decide(self, view: SalamancaView, chance: Random) -> Action:
        if view.stage is Stage.CARD:
            return super().decide(view, chance)
        search = Search(shipped(), view, f"hard {chance.random()}", self.effort)
        return search.best_lines(())[0].action


class Easy(Normal):
    """Short-sighted, like a beginner: it minds mostly what money and estates are worth today."""

    width, noise = 1, 1.5
    foresight = 0.1
    """The net's say."""
    spite = 0.5
    """What the rivals' mean wealth counts for, beside its own."""
    hope, patience = 2.0, 0.75
    """Of an estate it expects so much, and that part of its value. So it sells at about 8."""

    def merit(self, plan: Plan) -> float:
        wealth = [float(money) for money in plan.state.money]
        for estate in holdings(plan.state):
            if estate.seat != plan.seat:
                wealth[estate.seat] += self.patience * estate.figures.value
            elif not time_is_short(plan.state):
                wealth[estate.seat] += self.hope + self.patience * estate.figures.value
            if estate.figures.conde:
                wealth[estate.figures.conde - 1] += self.patience * estate.figures.land
        own = wealth.pop(plan.seat)
        today = own - self.spite * sum(wealth) / len(wealth)
        return self.foresight * plan.scores[plan.seat] + (1 - self.foresight) * today


BOTS = {"easy": Easy, "normal": Normal, "hard": Hard}
