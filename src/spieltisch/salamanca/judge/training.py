"""Self-play by a mixed population, and the examples that its games give."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from spieltisch.core.match import Match
from spieltisch.core.training import Arrays, Training
from spieltisch.core.values import Action, Event
from spieltisch.salamanca.actions import Conde, Done, Plague, Sell, Swap
from spieltisch.salamanca.events import Paid, PaidFor
from spieltisch.salamanca.game import GAME
from spieltisch.salamanca.judge.encoding import encode
from spieltisch.salamanca.judge.features import inputs
from spieltisch.salamanca.judge.network import SOURCES, WEIGHTS_FILE, Network, first_weights
from spieltisch.salamanca.judge.plans import Plan, Planner, step
from spieltisch.salamanca.options import PUBLISHED, SalamancaOptions
from spieltisch.salamanca.state import Stage

TABLES = (2, 3, 4, 4, 4, 4, 5, 4, 4, 3)
WIDTH = 2
WHIMS = 0.015
"""How often a seat plays any legal action, as a beginner may."""
SLIP = 0.25
"""A move this many doubloons worse than the best says nothing about the position before it."""
_SOURCE = {PaidFor.SALE: 0, PaidFor.FINAL: 0, PaidFor.INCOME: 1}


class Style(NamedTuple):
    """A way of falling short of the best plan."""

    noise: float
    """The most doubloons that it gives up by chance."""
    selfishness: float = 0.0
    """From 0 to 1, which minds only its own money, as many people do."""
    habit: type[Action] | None = None
    liking: float = 0.0
    """In doubloons, for a plan with an action of that kind."""

    def pick(self, plans: Sequence[Plan], chance: Random) -> Plan:
        def merit(plan: Plan) -> float:
            selfish = self.selfishness * (plan.scores[plan.seat] - plan.lead)
            liked = self.liking * plan.has(self.habit) if self.habit else 0.0
            return plan.lead + selfish + liked + self.noise * chance.random()

        return max(plans, key=merit)


STYLES = {
    Style(0.3): 20,
    Style(1.3): 8,
    Style(1, selfishness=1): 3,
    Style(5, selfishness=0.5): 2,
    Style(0.5, habit=Sell, liking=1.5): 1,
    Style(0.5, habit=Sell, liking=-1.5): 2,
    Style(0.5, habit=Conde, liking=1.5): 2,
    Style(0.5, habit=Plague, liking=1.5): 1,
    Style(0.5, habit=Swap, liking=1.0): 1,
}
"""And how many seats in forty have each. A habit tries out what the net may underrate."""


class SelfPlay(Training):
    weights_file = WEIGHTS_FILE
    batch = 25

    def play(self, seeds: Sequence[int], pool: Sequence[Arrays]) -> list[dict[str, Any]]:
        planner = Planner(Network(pool[-1] if pool else _untrained(0)), WIDTH)
        games = [_Game(seed, _seats_for(seeds)) for seed in seeds]
        _play_out([game.match for game in games], lambda n: planner, lambda n, p: games[n].pick(p))
        return [{**game.match.record(), "slips": game.slips} for game in games]

    def examples(self, game: dict[str, Any]) -> Arrays:
        """Each position between turns and cards, and what is paid on the way to the next."""
        match = Match.start(GAME, game["players"], options=game["options"], setup=game["setup"])
        slips, seats = set(game["slips"]), len(match.players)
        states, paid, slipped = [], [], []

        def reach(state: Any) -> None:
            states.append(state)
            paid.append(np.zeros((len(SOURCES), seats), np.float32))
            slipped.append(False)

        def pay(events: Sequence[Event], at_once: bool) -> None:
            for event in events:
                if type(event) is Paid and at_once == event.reason.endswith("sale"):
                    paid[-1][_SOURCE.get(event.reason, 2), event.seat] += event.amount

        reach(match.state)
        for number, form in enumerate(game["actions"]):
            before, played = match.state, match.advance(form)
            after, action = played.state, played.action
            assert action is not None
            slipped[-1] |= number in slips
            pay(played.events, at_once=True)
            if after.round > before.round:
                reach(step(before, action))
            pay(played.events, at_once=False)
            if after.stage in (Stage.CARD, Stage.ACTION):
                reach(after)
        return {
            "rows": np.array([np.frombuffer(encode(state), np.uint8) for state in states]),
            "paid": np.array(paid),
            "slipped": np.array(slipped),
        }

    def fit(self, weights: Arrays | None, games: Sequence[Arrays], seed: int) -> Arrays:
        from spieltisch.salamanca.judge.fitting import fit  # which needs PyTorch

        return fit(weights or _untrained(seed), games, seed)

    def trial(self, seeds: Sequence[int], challenger: Arrays, holder: Arrays) -> list[float]:
        """Each deal is played twice, and the two nets take turns at every other seat."""
        planners = [Planner(Network(weights), WIDTH) for weights in (challenger, holder)]
        matches = [_Game(seed, _seats_for(seeds)).match for seed in seeds for _side in planners]
        _play_out(
            matches,
            lambda n: planners[(n + matches[n].state.seat) % 2],
            lambda n, plans: plans[0].actions,
        )
        return [
            fmean(
                (-1) ** seat * (a - b) for seat, (a, b) in enumerate(zip(one, other, strict=True))
            )
            / max(fmean(one + other), 1)
            for one, other in (
                (matches[n].scores, matches[n + 1].scores) for n in range(0, len(matches), 2)
            )
        ]


class _Game:
    def __init__(self, seed: int, seats: int) -> None:
        self.chance = chance = Random(seed)
        players = "ABCDE"[:seats]
        self.match = Match.start(GAME, list(players), seed=seed, options=_any_options(chance))
        self.styles = chance.choices(list(STYLES), list(STYLES.values()), k=len(players))
        self.slips: list[int] = []

    def pick(self, plans: list[Plan]) -> Sequence[Action]:
        chance, number = self.chance, len(self.match.steps) - 1
        plan = self.styles[plans[0].seat].pick(plans, chance)
        if chance.random() < WHIMS:
            self.slips.append(number)
            kept = chance.randrange(max(len(plan.actions), 1))
            for action in plan.actions[:kept]:
                self.match.play(action)
            return [chance.choice(self.match.legal_actions())]
        if plan.lead < plans[0].lead - SLIP:
            self.slips.append(number)
        return plan.actions


def _seats_for(seeds: Sequence[int]) -> int:
    """The same for all, so that the games can share the net's batches."""
    return TABLES[seeds[0] % len(TABLES)]


def _any_options(chance: Random) -> SalamancaOptions:
    """Mostly the default game; otherwise the published one, or any mixture."""
    default, published = SalamancaOptions().as_dict(), PUBLISHED.as_dict()
    other = published | {"final_scoring": "full"}
    mixed = {name: chance.choice((default[name], other[name])) for name in default}
    return SalamancaOptions(**chance.choices((default, published, mixed), (5, 1, 3))[0])


def _play_out(
    matches: list[Match],
    planner_of: Callable[[int], Planner],
    pick: Callable[[int, list[Plan]], Sequence[Action]],
) -> None:
    """Both functions get a match's number."""
    while going := [n for n, match in enumerate(matches) if not match.is_over]:
        batches: dict[Planner, list[int]] = {}
        for n in going:
            batches.setdefault(planner_of(n), []).append(n)
        for planner, numbers in batches.items():
            found = planner.plans([matches[n].state for n in numbers])
            for n, plans in zip(numbers, found, strict=True):
                match, actions = matches[n], pick(n, plans)
                for action in actions:
                    match.play(action)
                if match.state.stage is Stage.FINISH and any(p.actions == actions for p in plans):
                    match.play(Done())


def _untrained(seed: int) -> Arrays:
    state = Match.start(GAME, ["A", "B"], seed=0).state
    return first_weights(inputs(np.frombuffer(encode(state), np.uint8)[None], 2), seed)
