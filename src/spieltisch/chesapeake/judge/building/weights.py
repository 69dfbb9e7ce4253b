"""The numbers by which tiles and stations are sifted."""

from msgspec import Struct


class Weights(Struct, frozen=True):
    """Amounts are in dollars a run."""

    prospect: float = 0.28
    """What a stop that could be built on to counts beside revenue in hand."""
    per_lay: float = 0.68
    """What is left of a prospect for each tile that it needs."""
    per_dollar: float = 0.1
    beyond: float = 0.48
    """How much the stops after the first count."""
    already_reached: float = 0.2
    other_exits: float = 0.43
    washington: float = 65
    """What it will be worth for most of the game."""
    double_city: float = 48
    city: float = 30
    near_rounds: float = 2
    """How many runs to build for with today's trains; the rest are with those to come."""
    open_slot: float = 12
    hub: float = 35
    """A station in Washington, for what the city will become; half as much in a double city."""
    marker: float = 16
    """Keeping the last marker for a better city."""
    shut_out: float = 0.42
    """The chance that someone else takes a city's last slot."""
    thrift: float = 1.35
    """What a dollar costs while the treasury is needed for a train."""
    trust: float = 1
    """What these rules of thumb count beside the nets."""


WEIGHTS = Weights()
