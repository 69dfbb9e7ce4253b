"""The numbers behind the bots' habits. tools/tune_chesapeake.py tunes them."""

from msgspec import Struct


class Weights(Struct, frozen=True):
    """For money."""

    # How many times its price a 2-, 3- or 4-train must be expected to earn before it rusts.
    payback_2: float = 1.0
    payback_3: float = 1.0
    payback_4: float = 1.0
    rusting_rivals: float = 0.5
    """What a dollar of rivals' rusted trains is worth."""
    withhold_rounds: float = 3.5
    """Withhold for a permanent train only with more operating rounds than this to go."""
    diesel_rounds: float = 4.5
    """The same for trading in a permanent train."""
    missed_run: float = 250
    """What it costs a president that a corporation stands a round without a train."""
    private_reserve: float = 20
    """What a treasury keeps back when it buys its president's private."""
    alarm: float = 2.5
    """A train with fewer runs than this ahead of it counts as gone."""
    risk: float = 0.15
    """The chance of being handed a corporation that needs money."""
    stripping: float = 15
    """The cost of a second share whose president has somewhere to move the trains."""
    dump_at: float = 600
    """Hand over a corporation that is short of this much."""
    own_share: float = 10
    """A bonus for the shares of one's own corporations."""
    swap_margin: float = 25
    start_rounds: float = 4.5
    """Start a corporation only with more operating rounds than this to go."""
    start_by_selling: float = 12
    """Sell shares to start one once the first 5-train is at most this many trains away."""
    high_par: float = 8
    """From this many trains before the first 5-train, sell more to afford a higher par."""
    first_par: float = 95
    """The highest par in the first stock round."""


class Style(Struct, frozen=True):
    """For track and stations. Amounts are in dollars a run."""

    prospect: float = 0.5
    """What a stop that could be built on to counts beside revenue in hand."""
    per_lay: float = 0.7
    """What is left of a prospect for each tile that it needs."""
    per_dollar: float = 0.1
    beyond: float = 0.55
    """How much the stops after the first count."""
    already_reached: float = 0.25
    other_exits: float = 0.4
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
    shut_out: float = 0.6
    """The chance that someone else takes a city's last slot."""
    thrift: float = 1.2
    """What a dollar costs while the treasury is needed for a train."""


TUNED = Weights()
STYLE = Style()
