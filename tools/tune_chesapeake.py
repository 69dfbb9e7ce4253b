"""Tune the weights of 18Chesapeake's bots by self-play, and print them for bots/weights.py.

    python -m tools.tune_chesapeake money|building [ROUNDS] [GAMES]

In each game every contestant gets its own random nudge, up or down, to every weight at once.
A weight then moves by how much better its upward nudges did than its downward ones.
"""

import sys
from collections import defaultdict
from random import Random
from statistics import fmean, stdev

from msgspec.structs import asdict, replace

import spieltisch
from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import BuyPrivate, Pass
from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.bots import Normal
from spieltisch.chesapeake.bots.earnings import earnings
from spieltisch.chesapeake.bots.foresight import dampened, scaled_margin
from spieltisch.chesapeake.bots.model.outlook import Outlook
from spieltisch.chesapeake.bots.model.playout import Playout, future
from spieltisch.chesapeake.bots.weights import PUSHY, STEADY, STYLE, TUNED
from spieltisch.chesapeake.state import OperatingRound, StockRound, Turn

TABLES = [(4, False), (3, False), (4, False), (5, False), (2, False), (4, True), (6, False)]
"""Seats, and whether Off the Rails. Their seeds are below 100, far from the ladder's."""
NUDGE = 1.35


def self_play(games, stock_rounds):
    """The positions of each game, up to the start of that stock round."""
    for seed in range(games):
        seats, off_the_rails = TABLES[seed % len(TABLES)]
        options = {"off_the_rails": off_the_rails}
        match = spieltisch.new("18chesapeake", list("ABCDEF"[:seats]), seed=seed, options=options)
        bots = [Normal(10 * seed + seat) for seat in range(seats)]
        while not match.is_over:
            match.play(bots[match.to_act].choose(match.view(match.to_act)))
            if isinstance(now := match.state.round, StockRound) and now.number >= stock_rounds:
                break
        yield [step.state for step in match.steps]


class Money:
    """The model is played out from the first stock rounds of real games. Seats contend.

    Other kinds of player take some seats, so that the weights do not suit only themselves.
    """

    start, stock_rounds = TUNED, 3

    def __init__(self, games):
        self.positions = []
        for states in games:
            rounds = {s.round.number: s for s in states[::-1] if isinstance(s.round, StockRound)}
            for state in (rounds[number] for number in (1, 3) if number in rounds):
                known = {c: Outlook(state.board, state.phase, c) for c in state.corporations}
                seats = range(len(state.cash))
                for others in ((), (STEADY,), (STEADY, PUSHY)):
                    own = len(self.positions) // 3 % len(seats)
                    company = {s: others[s % len(others)] for s in seats if others and s != own}
                    self.positions.append((state, known, company))

    def scores(self, position, draw, chance):
        state, known, company = position
        playout = Playout(state, future(chance.randrange(1, 2000)), 0, known)
        playout.economy.weights = [company.get(s) or draw(s) for s in range(len(state.cash))]
        playout.finish_set()
        playout.finish_game()
        worth = playout.worth()
        contenders = [seat for seat in range(len(worth)) if seat not in company]
        return {seat: dampened(scaled_margin(worth, seat)) for seat in contenders}


class Building:
    """A real game's turns are built again, with the same trains and cash. Corporations contend."""

    start, stock_rounds = STYLE, 7

    def __init__(self, games):
        self.positions = []
        for states in games:
            turns = [state for state in states if isinstance(state.round, OperatingRound)]
            first = {(s.round.set, s.round.number, s.turn.corporation): s for s in turns[::-1]}
            self.positions.append(list(first.values())[::-1])

    def scores(self, turns, draw, chance):
        board, earned, bots = Board(), defaultdict(int), {}
        for state in turns:
            name, trains = state.turn.corporation, state.operating.trains
            if name not in bots:
                board, bots[name] = board.place(name, board.home(name)), Normal(chance.random())
                bots[name].style = draw(name)
            fresh = replace(state.round, turn=Turn(name))
            after = self.build(bots[name], replace(state, board=board, round=fresh))
            board = after.board
            earned[name] += after.corporations[name].treasury - state.operating.treasury
            if trains:
                earned[name] += earnings(board, name, state.phase, trains).of(trains)
        # Against the others, so that track which mainly helps a rival is no gain.
        return {name: total - fmean(earned.values()) for name, total in earned.items()}

    @staticmethod
    def build(bot, state):
        name = state.turn.corporation
        for step, decide in (("track", bot.lay_track), ("station", bot.place_station)):
            while isinstance(state.round, OperatingRound) and state.turn.corporation == name:
                if state.turn.step != step:
                    break
                legal = tuple(a for a in rules.legal_actions(state) if type(a) is not BuyPrivate)
                free_station = state.turn.power and Pass() in legal
                action = (bot.place_station if free_station else decide)(state, legal)
                if action == Pass() and step == "station":
                    return state
                state = rules.apply(state, action)[0]
        return state


def slopes(contest, weights, games, chance):
    """By weight: half the gap in score between its two nudges, and the standard error."""
    values, results = asdict(weights), defaultdict(list)
    for game in range(games):
        number, signs = game % len(contest.positions), {}

        def draw(contestant, signs=signs):
            signs[contestant] = own = {name: chance.choice((-1, 1)) for name in values}
            return replace(weights, **{n: v * NUDGE ** own[n] for n, v in values.items()})

        for contestant, score in contest.scores(contest.positions[number], draw, chance).items():
            results[number, contestant].append((score, signs[contestant]))
    samples = []
    for group in results.values():
        usual = fmean(score for score, _ in group)
        samples += [(score - usual, signs) for score, signs in group]
    error = stdev(score for score, _ in samples) / len(samples) ** 0.5
    return {name: fmean(score * signs[name] for score, signs in samples) for name in values}, error


def main(kind, rounds=5, games=None):
    rules_of_contest = {"money": Money, "building": Building}[kind]
    contest = rules_of_contest(self_play(21, rules_of_contest.stock_rounds))
    weights, chance = contest.start, Random(1)
    for _ in range(int(rounds)):
        found, error = slopes(contest, weights, int(games or 30 * len(contest.positions)), chance)
        # A full nudge takes five standard errors, so noise alone moves little.
        steps = {name: max(-1, min(1, slope / error / 5)) for name, slope in found.items()}
        moved = {name: getattr(weights, name) * NUDGE**step for name, step in steps.items()}
        weights = replace(weights, **{name: float(f"{v:.2g}") for name, v in moved.items()})
        print(f"±{error:.0f}", *(f"{name} {slope:+.0f}" for name, slope in found.items()))
        print(weights, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
