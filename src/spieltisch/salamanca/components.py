"""What is in the box (S1-S5)."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

COLUMNS = 9
ROWS = 8
CELLS = tuple(f"{column}{row}" for row in range(1, ROWS + 1) for column in "abcdefghi")
"""Names by number. The rules work with numbers; actions, events and views have names."""
CELL_NUMBERS = {name: cell for cell, name in enumerate(CELLS)}

SPACES = "ABCDE"
SQUIRES = 3


class Colour(IntEnum):
    YELLOW = 0
    BLUE = 1
    RED = 2


class Tile(NamedTuple):
    kind: str
    colour: Colour
    value: int
    is_building: bool
    copies: int

    @property
    def is_fertile(self) -> bool:
        return not self.is_building and self.value > 1


def _landscapes(kind: str, colour: Colour, normal: int) -> dict[str, Tile]:
    copies = {1: normal, 2: 1, 3: 1}
    return {f"{kind}{value}": Tile(kind, colour, value, False, copies[value]) for value in copies}


TILES = {
    "farm": Tile("farm", Colour.YELLOW, 2, True, 8),
    **_landscapes("field", Colour.YELLOW, 6),
    **_landscapes("pasture", Colour.YELLOW, 6),
    "castle": Tile("castle", Colour.BLUE, 3, True, 8),
    **_landscapes("lake", Colour.BLUE, 6),
    **_landscapes("forest", Colour.BLUE, 6),
    "monastery": Tile("monastery", Colour.RED, 4, True, 6),
    **_landscapes("vineyard", Colour.RED, 9),
}
BUILDINGS = frozenset(name for name, tile in TILES.items() if tile.is_building)

STAR_TILES = ("field1", "pasture1", "lake1", "forest1", "vineyard1")
"""The five start tiles, and equally the five last tiles (S3)."""
OTHER_TILES = tuple(
    name for name, tile in TILES.items() for _ in range(tile.copies - 2 * (name in STAR_TILES))
)
PILE_SIZE = len(OTHER_TILES) + len(STAR_TILES)


class PlagueKind(StrEnum):
    POISON = "poison"
    RAT = "rat"
    LOCUST = "locust"
    RUIN = "ruin"


def _tiles_of(*kinds: str) -> frozenset[str]:
    return frozenset(name for name, tile in TILES.items() if tile.kind in kinds)


# S35
PLAGUE_OF_CARD = dict(enumerate(PlagueKind, start=1))
PLAGUE_TILES = {
    PlagueKind.POISON: _tiles_of("vineyard", "lake"),
    PlagueKind.RAT: frozenset(TILES) - BUILDINGS,
    PlagueKind.LOCUST: _tiles_of("field", "pasture", "forest"),
    PlagueKind.RUIN: BUILDINGS,
}
FIRST_CARD = 5
SWAP_CARD = 6
CARD_VALUES = range(1, 11)

FULL_DECK = tuple(sorted([*CARD_VALUES] * 2))
SHORT_DECKS = {2: tuple(range(1, 9)), 3: FULL_DECK[:15], 4: FULL_DECK, 5: FULL_DECK}  # S10

CONDE_LIMIT = 6  # S32
INCOME_THRESHOLD = 7  # S25
OWNER_INCOME = 2
CONDE_INCOME = 1
