"""The numbers behind the bots' habits. tools/tune_chesapeake.py tunes them."""

from math import inf

from msgspec import Struct


class Weights(Struct, frozen=True):
    """For money."""

    # How many times its price a 2-, 3- or 4-train must be expected to earn before it rusts.
    payback_2: float = 1.5
    payback_3: float = 0.9
    payback_4: float = 1.7
    rusting_rivals: float = 0.4
    """What a dollar of rivals' rusted trains is worth."""
    impatience: float = 0.6
    """The part of a train's price forgiven for each set by which the game is dragging."""
    withhold_rounds: float = 2.4
    """Withhold for a permanent train only with more operating rounds than this to go."""
    diesel_rounds: float = 5.4
    """The same for trading in a permanent train."""
    pooling_rounds: float = 5.2
    """The same for a sister giving up its only permanent train, to buy with both treasuries."""
    push_runs: float = 3
    """Withhold this many runs for the train that leaves each rival a corporation with none."""
    push_rounds: float = 1.5
    """But only if more rounds than this are left once it is bought."""
    push_anyway: float = 0.6
    """What having that train counts for, in stranded corporations."""
    missed_run: float = 220
    """What it costs a president that a corporation stands a round without a train."""
    private_reserve: float = 24
    """What a treasury keeps back when it buys its president's private."""
    alarm: float = 2.4
    """A train with fewer runs than this ahead of it counts as gone."""
    risk: float = 0.15
    """The chance of being handed a corporation that needs money."""
    stripping: float = 15
    """The cost of a second share whose president has somewhere to move the trains."""
    dump_at: float = 490
    """Hand over a corporation that is short of this much."""
    dump_alarm: float = 1.5
    """But only with fewer runs than this left in its train."""
    own_share: float = 10
    """A bonus for the shares of one's own corporations."""
    swap_margin: float = 14
    start_rounds: float = 6.5
    """Start a corporation only with more operating rounds than this to go."""
    start_by_selling: float = 6.4
    """Sell shares to start one once the first 5-train is at most this many trains away."""
    high_par: float = 10
    """From this many trains before the first 5-train, sell more to afford a higher par."""
    sell_own: float = 2.0
    """With fewer than this many to go, itself included, sell shares of one's own too."""
    third_corporation: float = 3.1
    """From this many, start a third."""


class Style(Struct, frozen=True):
    """For track and stations. Amounts are in dollars a run."""

    prospect: float = 0.38
    """What a stop that could be built on to counts beside revenue in hand."""
    per_lay: float = 0.68
    """What is left of a prospect for each tile that it needs."""
    per_dollar: float = 0.1
    beyond: float = 0.55
    """How much the stops after the first count."""
    already_reached: float = 0.18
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
    shut_out: float = 0.6
    """The chance that someone else takes a city's last slot."""
    thrift: float = 1.2
    """What a dollar costs while the treasury is needed for a train."""


TUNED = Weights()
STEADY = Weights(
    payback_2=0.7,
    payback_3=0.5,
    payback_4=0.5,
    impatience=0,
    withhold_rounds=inf,
    pooling_rounds=inf,
    missed_run=inf,
    risk=0,
    stripping=0,
    dump_at=inf,
    swap_margin=inf,
    start_rounds=4,
    start_by_selling=-1,
    sell_own=0,
    third_corporation=0,
)
"""A player who buys and holds."""
PUSHY = Weights(
    payback_2=0.6, payback_3=0.6, payback_4=0.7, start_by_selling=13, start_rounds=4, sell_own=4
)
"""A player who hurries the trains."""
STYLE = Style()
