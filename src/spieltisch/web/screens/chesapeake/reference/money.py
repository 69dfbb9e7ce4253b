"""Where money flows, and how much of it has so far."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from spieltisch.chesapeake.events import Payment
from spieltisch.chesapeake.state import BANK, Party
from spieltisch.core.language import gettext_noop
from spieltisch.core.values import Event

Purse = Literal["bank", "player", "corporation"]


class Flow(NamedTuple):
    title: str
    reasons: str
    arrow: str
    """Its path in the diagram."""
    label: tuple[int, int]
    total: int = 0


FLOWS: dict[tuple[Purse, Purse], Flow] = {
    ("player", "bank"): Flow(
        gettext_noop("Players to the bank"),
        gettext_noop("Shares bought, and privates in the auction."),
        "M46 174L122 56",
        (84, 115),
    ),
    ("bank", "player"): Flow(
        gettext_noop("The bank to players"),
        gettext_noop("Starting cash, dividends, shares sold, and the income of privates."),
        "M158 56L82 174",
        (120, 115),
    ),
    ("bank", "corporation"): Flow(
        gettext_noop("The bank to corporations"),
        gettext_noop(
            "Ten times the par on floating, withheld revenue, dividends on pool shares, and the "
            "income of privates."
        ),
        "M202 56L278 174",
        (240, 115),
    ),
    ("corporation", "bank"): Flow(
        gettext_noop("Corporations to the bank"),
        gettext_noop("Trains, stations and terrain."),
        "M314 174L238 56",
        (276, 115),
    ),
    ("corporation", "player"): Flow(
        gettext_noop("Corporations to players"),
        gettext_noop("Only for a private, at half to twice its face value."),
        "M224 190H136",
        (182, 190),
    ),
    ("player", "corporation"): Flow(
        gettext_noop("Players to corporations"),
        gettext_noop("Only the president, for a train that the corporation must buy."),
        "M136 218H224",
        (178, 218),
    ),
    ("corporation", "corporation"): Flow(
        gettext_noop("Between corporations"),
        gettext_noop("A used train, at the price that the presidents agree."),
        "M264 232C254 272 330 272 320 234",
        (292, 262),
    ),
}


def flows(events: Iterable[Event]) -> list[Flow]:
    totals = Counter[tuple[Purse, Purse]]()
    for event in events:
        if isinstance(event, Payment):
            totals[_purse(event.payer), _purse(event.payee)] += event.amount
    return [flow._replace(total=totals[ends]) for ends, flow in FLOWS.items()]


def _purse(party: Party) -> Purse:
    if isinstance(party, int):
        return "player"
    return "bank" if party == BANK else "corporation"
