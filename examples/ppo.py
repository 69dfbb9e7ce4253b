"""Train a Salamanca agent with sb3-contrib's MaskablePPO, and enter it in the arena."""

import argparse
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

import spieltisch

torch.set_num_threads(1)  # the net is small, and the arena has a process on each core
torch.distributions.Distribution.set_default_validate_args(False)
ENV = spieltisch.gym_env("salamanca", ["random"], encoding="rich")


class Head(torch.nn.Linear):
    """An action's logit is the sum of its traits', such as "tile: farm" and "claim: True".

    So what one claim teaches holds for all 216 of them.
    """

    def __init__(self, width):
        traits = sorted({trait for form in ENV.actions for trait in form.items()}, key=str)
        super().__init__(width, len(traits), bias=False)
        torch.nn.init.normal_(self.weight, std=0.001)
        has = [[trait in form.items() for form in ENV.actions] for trait in traits]
        self.register_buffer("has", torch.tensor(has).float(), persistent=False)

    def forward(self, latent):
        return super().forward(latent) @ self.has


class Policy(MaskableActorCriticPolicy):
    def _build(self, lr_schedule):
        super()._build(lr_schedule)
        self.action_net = Head(self.mlp_extractor.latent_dim_pi)
        self.optimizer = torch.optim.Adam(self.parameters(), lr_schedule(1), eps=1e-5)


def table(seats):
    opponents = ["random"] * (seats - 1)
    return Monitor(spieltisch.gym_env("salamanca", opponents, encoding="rich", rewards="lead"))


def train(steps, seed):
    tables = DummyVecEnv([partial(table, seats) for seats in (2, 2, 3, 4) * 4])
    tables = VecNormalize(tables, norm_obs=False, gamma=0.98)  # scales the rewards
    settings = {"n_steps": 64, "batch_size": 256, "n_epochs": 3, "gae_lambda": 0.9}
    model = MaskablePPO(Policy, tables, 1e-3, gamma=0.98, seed=seed, verbose=1, **settings)
    return model.learn(steps, log_interval=10).policy


@cache
def load(weights):
    policy = Policy(ENV.observation_space, ENV.action_space, lambda _progress: 0.0)
    policy.load_state_dict(torch.load(weights, map_location="cpu", weights_only=True))
    return policy


class Agent:
    """The trained net as a bot. The arena makes a new one for each game."""

    def __init__(self, weights="agent.pt"):
        self.policy = load(weights)

    def choose(self, view):
        seen = ENV.encode(view)
        number, _state = self.policy.predict(
            seen["observation"], action_masks=seen["action_mask"], deterministic=True
        )
        return ENV.action(number, view)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000, help="decisions to learn from")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default="agent.pt", help="the file for the weights")
    parser.add_argument("--games", type=int, default=200, help="games in the arena")
    given = parser.parse_args()
    if given.out.is_dir() or not given.out.parent.is_dir():
        sys.exit(f"{given.out} must be a file in a folder that exists.")
    torch.save(train(given.steps, given.seed).state_dict(), given.out)

    here = Path(__file__)
    bot = f"{here.stem}:Agent({str(given.out.resolve())!r})"
    arena = ["arena", "salamanca", bot, "random", f"--games={given.games}", f"--seed={given.seed}"]
    sys.exit(subprocess.call([sys.executable, "-m", "spieltisch", *arena], cwd=here.parent))
