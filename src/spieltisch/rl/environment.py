"""A match behind PettingZoo's interface. It holds no rules, and observes only through views."""

import operator
from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from spieltisch.catalog import find_listing, new
from spieltisch.core.setup import check_seats
from spieltisch.core.values import Action, EndGame
from spieltisch.core.view import View

MOST_ACTIONS = 10_000
BOUND = 100
"""No observed number is further from zero."""


class Environment(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    render_mode = "ansi"

    def __init__(self, game: str, seats: int, options: Mapping[str, Any] | None) -> None:
        super().__init__()
        listing = find_listing(game)
        rules = listing.rules
        if listing.encoding is None:
            raise ValueError(f"{rules.title} has no encoding, so it cannot be an environment.")
        check_seats(rules, seats)
        self.metadata = {
            "name": f"{rules.name}_v0",
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self._match = new(game, self.possible_agents, options=options)
        self._encoding = listing.encoding()
        self._chance: Random | None = None
        self._legal: dict[int, Action] = {}

        self.actions = tuple(dict(form) for form in self._encoding.forms)
        """What each action number stands for."""
        self._numbers = {tuple(form.values()): n for n, form in enumerate(self.actions)}
        parts = self._encoding.observe(self._match.view(0))
        self.layout = {name: np.shape(part) for name, part in parts.items()}
        """The shapes of the arrays that are flattened, in this order, into an observation."""
        size = sum(map(np.size, parts.values()))
        self.action_spaces = {a: spaces.Discrete(len(self.actions)) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """A seed gives the deal of `spieltisch.new`, and decides those of later resets too."""
        if seed is not None:
            seed = operator.index(seed)
            self._chance = Random(f"after {seed}")
        elif self._chance:
            seed = self._chance.getrandbits(63)
        self.agents = self.possible_agents.copy()
        chosen = self._match.options.as_dict()
        self._match = new(self._match.rules.name, self.agents, seed=seed, options=chosen)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on()

    def view(self, agent: str) -> View:
        """What that agent may know, as a bot gets it."""
        return self._match.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        parts = self._encoding.observe(self.view(agent)).values()
        numbers = np.concatenate([np.ravel(part) for part in parts], dtype=np.float32)
        mask = np.zeros(len(self.actions), np.int8)
        if agent == self.agent_selection:
            mask[list(self._legal)] = 1
        return {"observation": numbers.clip(-BOUND, BOUND), "action_mask": mask}

    def step(self, action: Any) -> None:
        """Takes a number that the mask allows, or any legal action, as a bot chooses it."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if not isinstance(action, Action) or isinstance(action, EndGame):
            number = np.asarray(action).item()
            if not isinstance(number, int) or number not in self._legal:
                raise ValueError(f"The mask of {agent} does not allow action {action!r}.")
            action = self._legal[number]
        self._match.play(action)
        self._move_on()

    def _move_on(self) -> None:
        match, self._legal = self._match, {}
        if match.to_act is not None and len(match.steps) <= MOST_ACTIONS:
            self.agent_selection: str = self.possible_agents[match.to_act]
            view = match.view(match.to_act)
            for form, action in zip(
                self._encoding.legal_forms(view), view.legal_actions, strict=True
            ):
                self._legal[self._numbers[tuple(form.values())]] = action
            return
        scores = match.scores
        for agent, score in zip(self.agents, scores, strict=True):
            self.infos[agent] = {"score": score}
            self.terminations[agent], self.truncations[agent] = match.is_over, not match.is_over
            if match.is_over and score == max(scores):
                self.rewards[agent] = 1 / scores.count(score)
        self._accumulate_rewards()

    def render(self) -> str:
        """The board as an SVG document."""
        return self._match.rules.draw(self._match.view(None))

    def close(self) -> None:
        """There is nothing to release."""
