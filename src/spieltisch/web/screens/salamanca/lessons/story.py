"""The one game that all lessons are part of, and a short way to write its moves."""

from collections import Counter
from collections.abc import Sequence

from spieltisch.core.match import Match
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Done, Give, Lay, Plague, PlayCard, Sell, Swap, Take
from spieltisch.salamanca.components import OTHER_TILES, SPACES, STAR_TILES
from spieltisch.salamanca.game import GAME
from spieltisch.salamanca.setup import DRAWS

PLAYERS = ("Ana", "Bruno", "Carmen")
LEARNER = 0

_HANDS = ((1, 2, 3, 6, 9, 10), (2, 3, 7, 8, 8, 10), (1, 4, 5, 6, 7, 9))
_REFILLS = (
    ("farm", "castle", "vineyard1"),
    ("field1", "lake1", "monastery"),
    ("pasture3", "farm", "forest1"),
    ("field1", "vineyard2", "forest1"),
    ("monastery", "lake3", "vineyard1"),
    ("vineyard3", "castle", "field1"),
    ("forest3", "pasture1", "farm"),
    ("field2", "lake1", "vineyard1"),
    ("lake2", "pasture1", "vineyard1"),
    ("castle", "field1", "forest1"),
)


def position_after(played: Sequence[Action]) -> Match:
    top = [tile for refill in _REFILLS for tile in refill]
    rest = Counter(OTHER_TILES) - Counter(top)
    # One of each kind in turn, so that whoever plays on gets a mixed display.
    mixed = [tile for copy in range(max(rest.values())) for tile in rest if rest[tile] > copy]
    setup = {
        "pile": [*top, *mixed, *STAR_TILES],
        "hands": _HANDS,
        "leader": LEARNER,
        "draws": [3 + 7 * swap for swap in range(DRAWS)],
    }
    match = Match.start(GAME, PLAYERS, setup=setup)
    for action in played:
        match.play(action)
    return match


def moves(text: str) -> list[Action]:
    """`9` plays a card, `A` takes a stack, `farm:c3!` lays and claims, and `sell:c3` sells."""
    return [move(word) for word in text.split()]


def move(word: str) -> Action:
    match word.removesuffix("!").split(":"):
        case ["done"]:
            return Done()
        case [one]:
            return Take(one) if one in SPACES else PlayCard(int(one))
        case ["sell", cell]:
            return Sell(cell)
        case ["conde", cell]:
            return Conde(cell)
        case ["plague", cell]:
            return Plague(cell)
        case ["swap", seat]:
            return Swap(int(seat))
        case ["give", value]:
            return Give(int(value))
        case [tile, cell]:
            return Lay(tile, cell, claim=word.endswith("!"))
    raise ValueError(word)
