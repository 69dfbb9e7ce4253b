"""Train a Salamanca agent with sb3-contrib's MaskablePPO, and enter it in the arena."""

import argparse
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

import spieltisch

ENCODING = "rich"
GAMMA = 0.98

torch.set_num_threads(1)  # the net is small, and the arena has a process on each core
torch.distributions.Distribution.set_default_validate_args(False)  # which is slow


def table(seats):
    """Rewarding each change in the lead teaches much sooner than a win after 100 decisions."""
    opponents = ["random"] * (seats - 1)
    return Monitor(spieltisch.gym_env("salamanca", opponents, encoding=ENCODING, rewards="lead"))


def train(steps, seed):
    tables = DummyVecEnv([partial(table, seats) for seats in (2, 2, 3, 4) * 4])
    model = MaskablePPO(
        "MlpPolicy",
        VecNormalize(tables, norm_obs=False, gamma=GAMMA),  # scales the rewards
        learning_rate=1e-3,
        n_steps=128,
        batch_size=256,
        n_epochs=3,
        gamma=GAMMA,
        gae_lambda=0.9,
        seed=seed,
        verbose=1,
    )
    return model.learn(steps, log_interval=5)


@cache
def load(file):
    return MaskablePPO.load(file, device="cpu"), spieltisch.env("salamanca", 2, encoding=ENCODING)


class Agent:
    """The trained net as a bot, for any number of seats. The arena makes one for each game."""

    def __init__(self, file="agent.zip"):
        self.model, self.env = load(file)

    def choose(self, view):
        seen = self.env.encode(view)
        number, _state = self.model.predict(
            seen["observation"], action_masks=seen["action_mask"], deterministic=True
        )
        return self.env.action(number, view)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000, help="decisions to learn from")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default="agent.zip", help="the file for the net")
    parser.add_argument("--games", type=int, default=200, help="games in the arena")
    given = parser.parse_args()
    if given.out.suffix != ".zip" or given.out.is_dir():
        sys.exit(f"{given.out} must be a file whose name ends in .zip.")
    train(given.steps, given.seed).save(given.out)

    here = Path(__file__)
    bot = f"{here.stem}:Agent({str(given.out.resolve())!r})"
    arena = ["arena", "salamanca", bot, "random", f"--games={given.games}", f"--seed={given.seed}"]
    sys.exit(subprocess.call([sys.executable, "-m", "spieltisch", *arena], cwd=here.parent))
