"""Salamanca as the core sees it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from spieltisch.core.game import Game
from spieltisch.core.values import Action, Event
from spieltisch.core.view import CommonFields
from spieltisch.salamanca import rules, wording  # noqa: F401 (wording registers itself)
from spieltisch.salamanca.actions import ACTION_TYPES
from spieltisch.salamanca.drawing import draw
from spieltisch.salamanca.events import CardDrawn, GameEnded, RoundStarted
from spieltisch.salamanca.options import SalamancaOptions
from spieltisch.salamanca.rules.rounds import Outcome, end_game, start_round
from spieltisch.salamanca.sampling import sample_state
from spieltisch.salamanca.setup import Setup, deal, opening
from spieltisch.salamanca.state import Stage, State
from spieltisch.salamanca.view import SalamancaView, estates_of, view_of


class Salamanca(Game[State, SalamancaOptions, Setup]):
    name = "salamanca"
    title = "Salamanca"
    seats = range(2, 6)
    has_secrets = True
    options_type = SalamancaOptions
    setup_type = Setup
    action_types = ACTION_TYPES

    def deal(self, seats: int, options: SalamancaOptions, chance: Random) -> Setup:
        return deal(seats, options, chance)

    def start(self, seats: int, options: SalamancaOptions, setup: Setup) -> Outcome:
        return start_round(opening(seats, options, setup), [])

    def to_act(self, state: State) -> int | None:
        return state.to_act

    def legal_actions(self, state: State) -> list[Action]:
        return rules.legal_actions(state)

    def apply(self, state: State, action: Action, imported: bool = False) -> Outcome:
        return rules.apply(state, action)

    def apply_unchecked(self, state: State, action: Action) -> Outcome:
        return rules.apply_unchecked(state, action)

    def stop(self, state: State) -> Outcome:
        return end_game(state, [], stopped=True)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.money

    def view(self, state: State, common: CommonFields) -> SalamancaView:
        return view_of(state, common)

    def sample(self, view: SalamancaView, chance: Random) -> State:
        return sample_state(view, chance)

    def sample_unbounded(self, view: SalamancaView, chance: Random) -> State:
        return sample_state(view, chance, bounded=False)

    def snapshot(self, state: State, players: Sequence[str]) -> dict[str, Any]:
        return {
            "to_act": state.to_act,
            "legal": len(rules.legal_actions(state)),
            "money": list(state.money),
            "estates": dict(sorted((estate.cell, estate.value) for estate in estates_of(state))),
        }

    def draw(self, view: SalamancaView) -> str:
        return draw(view)

    def forced(self, state: State) -> Action | None:
        # A card that is played or given at once would tell the others that it was the only choice.
        if state.stage is not Stage.ACTION:
            return None
        only, *others = rules.legal_actions(state)
        return None if others else only

    def reveals(self, state: State, events: Sequence[Event]) -> bool:
        """A refill, a blind draw or everybody's money. One's own cards are one's own to show."""
        return any(
            isinstance(event, CardDrawn | GameEnded)
            or (isinstance(event, RoundStarted) and bool(event.tiles))
            for event in events
        )


GAME = Salamanca()
