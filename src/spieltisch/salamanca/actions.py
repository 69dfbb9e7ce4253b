"""The decisions. Cells go by name, "a1" to "i8"."""

from spieltisch.core.values import Action


class PlayCard(Action, frozen=True, tag="play_card"):
    value: int


class Take(Action, frozen=True, tag="take"):
    space: str


class Lay(Action, frozen=True, tag="lay", cache_hash=True):
    tile: str
    cell: str
    claim: bool = False


class Sell(Action, frozen=True, tag="sell"):
    cell: str


class Conde(Action, frozen=True, tag="conde"):
    cell: str


class Plague(Action, frozen=True, tag="plague"):
    """The card played decides which plague."""

    cell: str


class Swap(Action, frozen=True, tag="swap"):
    """Draw a card from that seat. `Give` follows."""

    opponent: int


class Give(Action, frozen=True, tag="give"):
    value: int


class Done(Action, frozen=True, tag="done"):
    """End a turn in which only an optional sale or bonus is left."""


ACTION_TYPES = (PlayCard, Take, Lay, Sell, Conde, Plague, Swap, Give, Done)
