"""The table options."""

from typing import Literal

from spieltisch.core.values import Options
from spieltisch.salamanca.components import FULL_DECK, SHORT_DECKS


class SalamancaOptions(Options, frozen=True):
    start_tiles: bool = False  # S7
    short_deck: bool = False  # S10
    five_first: Literal["always", "if_lowest"] = "always"  # S22
    income_basis: Literal["land", "estate"] = "land"  # S25
    income_count: Literal["once", "per_estate"] = "once"  # S25
    two_player_cards: Literal[1, 2] = 1  # S43
    last_player_bonus: bool = False  # S24
    final_scoring: Literal["none", "full"] = "none"  # S42

    def turns(self, seats: int) -> int:
        """The cards played in a round, which is also the number of display spaces (S9, S43)."""
        return seats * self.two_player_cards if seats == 2 else seats

    def deck(self, seats: int) -> tuple[int, ...]:
        return SHORT_DECKS[seats] if self.short_deck else FULL_DECK

    def hand_size(self, seats: int) -> int:
        return len(self.deck(seats)) // seats


PUBLISHED = SalamancaOptions(
    start_tiles=True,
    short_deck=True,
    five_first="if_lowest",
    income_basis="estate",
    income_count="per_estate",
    two_player_cards=2,
    last_player_bonus=True,
)
"""The closest known match to the published game."""
