"""A match behind PettingZoo's interface. It holds no rules, and observes only through views."""

import reprlib
import warnings
from collections.abc import Mapping
from functools import cached_property
from operator import attrgetter, index
from random import Random
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from spieltisch.catalog import find_listing, new
from spieltisch.core.match import Match, read_action
from spieltisch.core.setup import check_seats, read_options
from spieltisch.core.values import Action, EndGame
from spieltisch.core.view import View
from spieltisch.rl.codec import Codec, Observation, check_choice
from spieltisch.rl.rewards import EARNINGS

MOST_ACTIONS = 10_000
_BY_AGENT = ("rewards", "_cumulative_rewards", "terminations", "truncations")


class Environment(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    render_mode = "ansi"

    def __init__(
        self, game: str, seats: int, options: Mapping[str, Any] | None, encoding: str, rewards: str
    ) -> None:
        super().__init__()
        listing = find_listing(game)
        self.codec = codec = Codec(listing, encoding)
        check_seats(listing.rules, seats)
        check_choice("rewards", rewards, EARNINGS)
        self.metadata = {
            "name": f"{listing.rules.name}_v0",
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self.actions, self.layout = codec.actions, codec.layout
        self.encode, self.number, self.action = codec.encode, codec.number, codec.action
        self._options = read_options(listing.rules, options).as_dict()
        self._earnings = EARNINGS[rewards]
        self._match = self._deal(None)
        self._view: View | None = None
        """The last one asked for, of the present position."""
        self._deals: tuple[Any, ...] | None = None
        """The state of the chance that seeds later resets. Copying a `Random` would be slow."""

    # Made on demand, so that a copy is cheap and yet samples with its own random numbers.
    @cached_property
    def action_spaces(self) -> dict[str, spaces.Space[Any]]:
        return {agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents}

    @cached_property
    def observation_spaces(self) -> dict[str, spaces.Dict]:
        return {
            agent: spaces.Dict(
                observation=self.codec.box(),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed gives the deal of `spieltisch.new`, and decides those of later resets too."""
        match = self._given_match(options)
        if seed is not None:
            seed = index(seed)
            self._deals = Random(f"after {seed}").getstate()
        elif self._deals and match is None:
            chance = Random(0)
            chance.setstate(self._deals)
            seed, self._deals = chance.getrandbits(63), chance.getstate()
        self._match = self._deal(seed) if match is None else match.copy()
        self.agents = self.possible_agents.copy()
        self.agent_selection: str = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._earned = self._earnings(self._match)
        self._move_on()

    def _deal(self, seed: int | None) -> Match:
        return new(self.codec.rules.name, self.possible_agents, seed=seed, options=self._options)

    def _given_match(self, options: object) -> Match | None:
        if options is None:
            return None
        if not isinstance(options, Mapping):
            raise ValueError('The options of reset must be a dict, such as {"match": match}.')
        for name in options.keys() - {"match"}:  # no error, since PettingZoo's own test gives one
            warnings.warn(f"reset ignores the option {name!r}; it knows 'match'.", stacklevel=5)
        match, rules, seats = options.get("match"), self.codec.rules, len(self.possible_agents)
        if match is None:
            return None
        if not isinstance(match, Match):
            raise ValueError(f"The option 'match' must be a Match, not {reprlib.repr(match)}.")
        if (match.rules.name, len(match.players)) != (rules.name, seats):
            raise ValueError(
                f"The environment is {rules.title} for {seats} players, "
                f"and the match {match.rules.title} for {len(match.players)}."
            )
        return match

    def copy(self) -> Self:
        """An independent environment at the same position, with the same deals to come."""
        twin: Self = object.__new__(type(self))
        own, fields = self.__dict__, twin.__dict__
        fields.update(own, _match=self._match.copy())
        fields.pop("action_spaces", None)
        fields.pop("observation_spaces", None)
        if "agents" in own:
            for name in ("agents", *_BY_AGENT):
                fields[name] = own[name].copy()
            twin.infos = {agent: info.copy() for agent, info in self.infos.items()}
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def view(self, agent: str) -> View:
        """What that agent may know, as a bot gets it."""
        return self._match.view(self.possible_agents.index(agent))

    def own_view(self, agent: str) -> View:
        """The same, but kept for the next call, so it must not get into a user's hands."""
        if self._view is None or self.possible_agents[self._view.seat or 0] != agent:
            self._view = self.view(agent)
        return self._view

    def observe(self, agent: str) -> Observation:
        observation = self.codec.encode(self.own_view(agent))
        if len(self._match.steps) > MOST_ACTIONS:
            observation["action_mask"][:] = 0
        return observation

    def step(self, action: Any) -> None:
        """Takes a number that the mask allows, or any legal action, as a bot chooses it."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if isinstance(action, dict):
            action = read_action(self.codec.rules, action)
        if isinstance(action, Action) and not isinstance(action, EndGame):
            self._match.advance(action)
        else:
            self._match.advance_unchecked(self.codec.action(action, self.own_view(agent)))
        self._cumulative_rewards[agent] = 0.0
        before, self._earned = self._earned, self._earnings(self._match)
        if self._earned != before or any(self.rewards.values()):
            for each, now, then in zip(self.agents, self._earned, before, strict=True):
                self.rewards[each] = now - then
                self._cumulative_rewards[each] += now - then
        self._move_on()

    def _move_on(self) -> None:
        match, self._view = self._match, None
        if (seat := match.to_act) is not None and len(match.steps) <= MOST_ACTIONS:
            self.agent_selection = self.possible_agents[seat]
            return
        for agent, score in zip(self.agents, match.scores, strict=True):
            self.infos[agent] = {"score": score}
            self.terminations[agent], self.truncations[agent] = match.is_over, not match.is_over

    def render(self) -> str:
        """The board as an SVG document."""
        return self._match.rules.draw(self._match.view(None))

    def close(self) -> None:
        """There is nothing to release."""


class Ordered(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's check that `reset` comes first, around an environment and each of its copies."""

    # The wrapper's own way to these, by a failed look-up each, would take a sixth of a step.
    agents = property(attrgetter("env.agents"))
    agent_selection = property(attrgetter("env.agent_selection"))

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def copy(self) -> Self:
        twin: Self = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, env=self.env.copy())
        return twin

    __copy__ = copy

    def __str__(self) -> str:
        return str(self.env)
