"""What `spieltisch train` does for 18Chesapeake."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any

from spieltisch.chesapeake.game import GAME
from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.judge.examples import examples
from spieltisch.chesapeake.judge.network import WEIGHTS_FILE, Nets, final_standings, untrained
from spieltisch.chesapeake.judge.selfplay import Beginner, Holder, Learner, play_out, random_table
from spieltisch.core.match import Match
from spieltisch.core.training import Arrays, Training

NOISES = (0.001, 0.002, 0.003, 0.005)
"""By how much a table's players misjudge their moves, as a share of a score."""
VETERANS = 0.15
"""The part of the seats that go to an earlier generation."""
PLAYERS = (Learner, Holder, Beginner)
MIXES = ((18, 1, 1), (2, 2, 1), (2, 7, 1), (3, 1, 6))
"""Each gives a kind of table: the odds of those players in its seats."""
STEPS = 1500


class ChesapeakeTraining(Training):
    weights_file = WEIGHTS_FILE

    def play(self, seeds: Sequence[int], pool: Sequence[Arrays]) -> list[dict[str, Any]]:
        return [self._play(Random(seed), pool or [untrained(seed)]) for seed in seeds]

    def _play(self, chance: Random, pool: Sequence[Arrays]) -> dict[str, Any]:
        match, noise, shared = (
            random_table(chance),
            chance.choice(NOISES),
            dict[object, Appraisal](),
        )
        newest = _one_net(pool[-1], chance)
        nets = [
            _one_net(chance.choice(pool), chance) if chance.random() < VETERANS else newest
            for _ in match.players
        ]
        kinds = chance.choices(PLAYERS, chance.choice(MIXES), k=len(nets))
        play_out(
            match, [kind(n, chance, noise, shared) for kind, n in zip(kinds, nets, strict=True)]
        )
        return match.record() | {"temperaments": [kind.temperament for kind in kinds]}

    def examples(self, game: dict[str, Any]) -> Arrays:
        match = Match.start(GAME, game["players"], options=game["options"], setup=game["setup"])
        for action in game["actions"]:
            match.advance(action)
        return examples(match.steps, game.get("temperaments", ()))

    def fit(self, weights: Arrays | None, games: Sequence[Arrays], seed: int) -> Arrays:
        from spieltisch.chesapeake.judge.fitting import fit  # which needs PyTorch

        return fit(weights or untrained(seed), games, min(STEPS, 2 * len(games)), seed)

    def trial(self, seeds: Sequence[int], challenger: Arrays, holder: Arrays) -> list[float]:
        return [self._trial(Random(seed), Nets(challenger), Nets(holder)) for seed in seeds]

    def _trial(self, chance: Random, challenger: Nets, holder: Nets) -> float:
        """They take every other seat."""
        match, first, shared = random_table(chance), chance.randrange(2), dict[object, Appraisal]()
        sides = [(challenger, holder)[(first + seat) % 2] for seat in range(len(match.players))]
        play_out(match, [Learner(nets, chance, 0, shared) for nets in sides])
        standings = final_standings(match.state)
        return fmean(standings[first::2]) - fmean(standings[1 - first :: 2])


def _one_net(weights: Arrays, chance: Random) -> Nets:
    return Nets(weights, [chance.randrange(len(weights["game"]))])
