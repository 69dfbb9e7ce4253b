"""A training whose one weight is the mean of the numbers that its games drew."""

import numpy as np

from spieltisch.core.training import Training


class Toy(Training):
    batch = 2

    def __init__(self, lead=1.0, breaks_at=None):
        self.lead, self.breaks_at, self.played = lead, breaks_at, []

    def play(self, seeds, pool):
        if len(self.played) == self.breaks_at:
            raise KeyboardInterrupt
        self.played += seeds
        return [{"drawn": seed % 1000, "pool": len(pool)} for seed in seeds]

    def examples(self, game):
        return {"drawn": np.array(game["drawn"])}

    def fit(self, weights, games, seed):
        fits = 1 + (weights["fits"] if weights else 0)
        return {"mean": np.mean([game["drawn"] for game in games]), "fits": np.array(fits)}

    def trial(self, seeds, challenger, holder):
        return [self.lead for _seed in seeds]
