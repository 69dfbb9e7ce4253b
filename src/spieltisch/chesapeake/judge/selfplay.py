"""Games to learn from. Their players search little, follow plans through, and try things out."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from random import Random

from msgspec.structs import replace

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import BuyShare, Pass, Run
from spieltisch.chesapeake.game import GAME
from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.judge.building.site import Site
from spieltisch.chesapeake.judge.building.track import Effort
from spieltisch.chesapeake.judge.earnings import earnings
from spieltisch.chesapeake.judge.habits import auction, beginner, building
from spieltisch.chesapeake.judge.habits.emergency import way_out
from spieltisch.chesapeake.judge.habits.shares import Style, Trader, random_style
from spieltisch.chesapeake.judge.network import Nets, Temperament
from spieltisch.chesapeake.judge.operating import TOLL, Turn, purchases
from spieltisch.chesapeake.judge.trading import Market
from spieltisch.chesapeake.judge.trials import Trial
from spieltisch.chesapeake.rules import emergency
from spieltisch.chesapeake.state import Auction, OperatingRound, Options, State, StockRound
from spieltisch.core.match import Match, Step
from spieltisch.core.values import Action

SEATS = (2, 3, 3, 4, 4, 4, 4, 4, 5, 5, 6)
MOST_ACTIONS = 1500
SURVEY = Effort(lays_ahead=3, tried=4, side_effects=2)
PLANS = 20
"""How many are tried in a stock round's search."""
CAUTION = 0.4
"""Less than in earnest, so that the nets meet what they overrate."""
RETHINKING = 0.2
"""The chance of such a search after a player's first turn in the round."""
WEIGHING = 0.1
"""The chance that the net has a say in a tile or a station."""


class Learner:
    """One seat."""

    temperament: Temperament = "keen"
    toll, survey, weighing = TOLL, SURVEY, WEIGHING

    def __init__(
        self, nets: Nets, chance: Random, noise: float, appraisals: dict[object, Appraisal]
    ):
        """`noise` is a share of a score. Seats with the same nets may share `appraisals`."""
        self.nets, self.chance, self.noise, self._appraisals = nets, chance, noise, appraisals
        self._liking = auction.liking(chance)
        self._planned: list[Action] = []
        self._style: Style | None = None
        self._decided: object = None

    def choose(self, state: State) -> Action:
        if state.discarding:
            return rules.legal_actions(state)[0]
        while self._planned:
            if not rules.refusal(state, action := self._planned.pop(0)):
                return action
        if isinstance(state.round, Auction):
            return self._bid(state)
        if isinstance(state.round, StockRound):
            return self._trade(state, state.round)
        assert isinstance(state.round, OperatingRound)
        return self._operate(state, state.round)

    def _appraisal(self, state: State, when: object) -> Appraisal:
        if (id(self.nets), when) not in self._appraisals:
            self._appraisals[id(self.nets), when] = Appraisal(self.nets, state)
        return self._appraisals[id(self.nets), when]

    def _blur(self) -> float:
        """Mostly a little, and now and then much."""
        return self.noise * (8 if self.chance.random() < 0.06 else 1)

    def _pick(self, trials: Sequence[Trial]) -> int:
        noise = self._blur()
        blurred = [each.margin + self.chance.gauss(0, noise) for each in trials]
        return blurred.index(max(blurred))

    def _bid(self, state: State) -> Action:
        assert state.to_act is not None and isinstance(state.round, Auction)
        if state.round.unsold and self.chance.random() > 0.08:
            return auction.choose(state, state.to_act, self._liking)
        market = Market(self.nets, self._appraisal(state, "auction"), state, (), CAUTION)
        plans = market.plans()
        return plans[self._pick(market.trials(plans, [self.chance.getrandbits(30)]))].actions[0]

    def _trade(self, state: State, now: StockRound) -> Action:
        appraisal, chance = self._appraisal(state, now.number), self.chance
        is_first = self._decided != now.number
        if is_first or self._style is None:
            self._decided, self._style = now.number, self._new_style(appraisal)
        style = self._style
        if not now.bought and self._rethinks(is_first):
            market = Market(self.nets, appraisal, state, style.keep, CAUTION)
            habit, *others = market.plans()
            if others:
                plans = [habit, *chance.sample(others, min(len(others), PLANS - 1))]
                plan = plans[self._pick(market.trials(plans, [chance.getrandbits(30)]))]
                self._style, (action, *self._planned) = plan.style, plan.actions
                return action
        action = Trader(state, appraisal, style).choose()
        if isinstance(action, BuyShare):
            self._style = replace(style, keep=(*style.keep, action.corporation))
        return action

    def _new_style(self, appraisal: Appraisal) -> Style:
        return random_style(appraisal, self.chance)

    def _rethinks(self, is_first: bool) -> bool:
        return is_first or self.chance.random() < RETHINKING

    def _operate(self, state: State, now: OperatingRound) -> Action:
        appraisal, corporation = self._appraisal(state, (now.set, now.number)), state.operating
        if building.is_building(state):
            return self._build(state, appraisal)
        if now.turn.step == "run":
            return Run(
                earnings(state.board, corporation.id, state.phase).routes(corporation.trains)
            )
        this_turn = now.set, now.number, corporation.id
        if self._decided != this_turn and (now.turn.step == "dividend" or purchases(state)):
            self._decided, noise = this_turn, self._blur()
            turn = Turn(self.nets, appraisal, state, self.toll)
            self._planned = list(
                turn.trials([[]], blur=lambda: self.chance.gauss(0, noise))[0].actions
            )
            return self.choose(state)
        return way_out(state) if emergency.must_buy(state) else Pass()

    def _build(self, state: State, appraisal: Appraisal) -> Action:
        legal = rules.legal_actions(state)
        if len(legal) == 1:
            return legal[0]
        if private := building.private_for_its_tiles(state, legal):
            return private
        site = Site(state, appraisal.rounds)
        rated = building.options(site, legal, self.survey)
        close = [each for each in rated[:3] if each[0] > rated[0][0] / 2 - 40]
        if len(close) > 1 and self.chance.random() < self.weighing:
            trials = Turn(self.nets, appraisal, state).building_trials(site, close)
            return max(trials, key=lambda each: each.margin).actions[0]
        if self.chance.random() < 15 * self.noise:
            return self.chance.choice(close)[1]
        return rated[0][1]


class Holder(Learner):
    """Trades by habit, and seldom withholds or moves a train. Half of them never sell.

    Without such players the nets expect a rush for trains at every table.
    """

    temperament = "steady"
    toll = 0.02

    @cached_property
    def _is_patient(self) -> bool:
        return self.chance.random() < 0.5

    def _rethinks(self, is_first: bool) -> bool:
        return False

    def _new_style(self, appraisal: Appraisal) -> Style:
        style = super()._new_style(appraisal)
        if self._is_patient:
            return replace(style, caution=0, dump_at=inf, swap_margin=inf, hurry=-1)
        return style


class Beginner(Learner):
    temperament = "beginner"

    def choose(self, state: State) -> Action:
        legal = rules.legal_actions(state)
        if state.discarding or len(legal) == 1:
            return legal[0]
        return beginner.choose(self.nets, state, legal, self.chance)


def random_table(chance: Random) -> Match:
    options = Options(
        pool_limit_in_emergency=chance.random() < 0.1,
        discount_first_private_only=chance.random() < 0.1,
        off_the_rails=chance.random() < 0.17,
    )
    players = list("ABCDEF"[: chance.choice(SEATS)])
    return Match.start(GAME, players, seed=chance.getrandbits(63), options=options)


def play_out(match: Match, learners: Sequence[Learner]) -> None:
    state: State = match.state
    while (seat := state.to_act) is not None:
        if len(match.steps) > MOST_ACTIONS:
            match.play({"type": "end_game"})
            return
        action = learners[seat].choose(state)
        state, events = rules.apply_unchecked(state, action)
        match.steps.append(Step(state, events, seat, action))
