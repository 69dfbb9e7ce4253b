"""The figures of a game with that many seats and those options."""

from collections import Counter
from itertools import groupby

from spieltisch.salamanca import components
from spieltisch.salamanca.components import (
    CARD_VALUES,
    PILE_SIZE,
    PLAGUE_OF_CARD,
    PLAGUE_TILES,
    SPACES,
    SWAP_CARD,
    TILES,
    Colour,
)
from spieltisch.salamanca.options import SalamancaOptions

_BUILDING_OR_NORMAL = [name for name, tile in TILES.items() if not tile.is_fertile]


def facts(seats: int, options: SalamancaOptions) -> dict[str, object]:
    turns, deck, hand = options.turns(seats), options.deck(seats), options.hand_size(seats)
    return {
        "box": components,
        "seats": seats,
        "options": options,
        "spaces": SPACES[:turns],
        "has_two_turns": turns > seats,
        "rounds": PILE_SIZE // turns,
        "deck": deck,
        "deck_parts": _parts(deck),
        "hand": hand,
        "undealt": len(deck) - seats * hand,
        "may_be_stuck": turns > hand and len(set(deck)) < len(deck),  # S21
        "buildings": sum(tile.copies for tile in TILES.values() if tile.is_building),
        "landscapes": sum(tile.copies for tile in TILES.values() if not tile.is_building),
        "normal_value": min(tile.value for tile in TILES.values()),
        "fertile_values": sorted({tile.value for tile in TILES.values() if tile.is_fertile}),
        "families": [[n for n in _BUILDING_OR_NORMAL if TILES[n].colour == c] for c in Colour],
        "suited": {
            plague: [name for name in _BUILDING_OR_NORMAL if name in tiles]
            for plague, tiles in PLAGUE_TILES.items()
        },
        "plain_cards": [
            value
            for value in CARD_VALUES
            if value in deck and value not in (*PLAGUE_OF_CARD, components.FIRST_CARD, SWAP_CARD)
        ],
    }


def _parts(deck: tuple[int, ...]) -> list[tuple[int, list[int]]]:
    """Runs of values, each with its number of copies."""
    copies = Counter(deck)
    return [(count, list(values)) for count, values in groupby(copies, copies.__getitem__)]
