"""One agent against bots, behind Gymnasium's interface."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from spieltisch.catalog import find_listing
from spieltisch.core.bots import Bot
from spieltisch.core.values import Action
from spieltisch.core.view import View
from spieltisch.rl.codec import whole_number
from spieltisch.rl.environment import MOST_ACTIONS, Environment

Numbers = NDArray[np.float32]
Info = dict[str, Any]


class Solo(gymnasium.Env[Numbers, Any]):
    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (Gymnasium's own form)

    def __init__(
        self,
        game: str,
        opponents: Sequence[str | Bot],
        seat: int | None,
        options: Mapping[str, Any] | None,
        encoding: str,
        rewards: str,
        render_mode: str | None,
    ) -> None:
        self._listing = find_listing(game)
        if isinstance(opponents, str) or not isinstance(opponents, Sequence):
            raise ValueError('The opponents must be a list, such as ["easy", "normal"].')
        for opponent in opponents:
            if isinstance(opponent, str):
                self._listing.check_level(opponent)
            elif isinstance(opponent, type) or not callable(getattr(opponent, "choose", None)):
                given = reprlib.repr(opponent)
                raise ValueError(f"An opponent is a level or an object with choose, not {given}.")
        self._table = table = Environment(game, len(opponents) + 1, options, encoding, rewards)
        if seat is not None and whole_number(seat) not in range(len(opponents) + 1):
            raise ValueError(f"The seat can be 0 to {len(opponents)}, not {reprlib.repr(seat)}.")
        if render_mode not in (None, "ansi"):
            raise ValueError(f"The render_mode can be 'ansi', not {reprlib.repr(render_mode)}.")
        self._opponents, self._seat = tuple(opponents), whole_number(seat)
        self._agent: str | None = None
        self.render_mode = render_mode
        self.actions, self.layout = table.actions, table.layout
        self.encode, self.number, self.action = table.encode, table.number, table.action
        self.observation_space = table.codec.box()
        self.action_space = gymnasium.spaces.Discrete(len(table.actions))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, Info]:
        super().reset(seed=seed)
        table, agents = self._table, self._table.possible_agents
        table.reset(seed, options)
        seat = self._seat
        if seat is None and options and options.get("match"):
            seat = agents.index(table.agent_selection)
        elif seat is None:
            seat = int(self.np_random.integers(len(agents)))
        self._agent, self._refused = agents[seat], 0
        self._bots = {
            agents[(seat + place) % len(agents)]: self._bot(opponent)
            for place, opponent in enumerate(self._opponents, start=1)
        }
        self._let_bots_play()
        if self._has_ended():
            self._agent = None
            raise ValueError("The game ends before the agent has a decision.")
        return self._observe()

    def _bot(self, opponent: str | Bot) -> Any:
        if not isinstance(opponent, str):
            return opponent
        return self._listing.bot(opponent, int(self.np_random.integers(2**63)))

    def step(self, action: Any) -> tuple[Numbers, float, bool, bool, Info]:
        """A number that the mask forbids changes nothing, since Gymnasium's tools try any."""
        table, agent, reward, illegal = self._table, self._playing(), 0.0, False
        if self._has_ended():
            raise gymnasium.error.ResetNeeded("The game is over; call reset.")
        if not isinstance(action, Action | dict):
            if (number := whole_number(action)) not in range(len(self.actions)):
                given = reprlib.repr(action)
                raise ValueError(f"An action is 0 to {len(self.actions) - 1}, not {given}.")
            illegal = number not in table.codec.allowed(table.own_view(agent)).numbers
        if illegal:
            self._refused += 1
        else:
            table.step(action)
            reward = table.rewards[agent] + self._let_bots_play()
        observation, info = self._observe()
        truncated = table.truncations[agent] or self._refused >= MOST_ACTIONS
        return (
            observation,
            reward,
            table.terminations[agent],
            truncated,
            info | {"illegal": illegal},
        )

    def _let_bots_play(self) -> float:
        """Up to the agent's next decision. Gives what it earns meanwhile."""
        table, agent, reward = self._table, self._playing(), 0.0
        while (mover := table.agent_selection) != agent and not self._has_ended():
            table.step(self._bots[mover].choose(table.view(mover)))
            reward += table.rewards[agent]
        return reward

    def _playing(self) -> str:
        if self._agent is None:
            raise gymnasium.error.ResetNeeded("There is no game yet; call reset.")
        return self._agent

    def _has_ended(self) -> bool:
        table, agent = self._table, self._playing()
        return table.terminations[agent] or table.truncations[agent]

    def _observe(self) -> tuple[Numbers, Info]:
        seen = self._table.observe(agent := self._playing())
        return seen["observation"], {"action_mask": seen["action_mask"], **self._table.infos[agent]}

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name and type that sb3-contrib asks for."""
        return self._table.codec.mask(self._table.own_view(self._playing())).view(np.bool_)

    def view(self) -> View:
        """What the agent may know."""
        return self._table.view(self._playing())

    def render(self) -> Any:
        """The board as an SVG document."""
        return self._table.render()
