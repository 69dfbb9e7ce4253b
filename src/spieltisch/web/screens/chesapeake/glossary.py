"""The terms that explain themselves where they stand, and what the privates do."""

from typing import NamedTuple

from spieltisch.chesapeake.components import HEXES, Private
from spieltisch.chesapeake.state import State
from spieltisch.chesapeake.wording.names import place_name
from spieltisch.core.language import gettext as _
from spieltisch.core.language import gettext_noop, listing


class Term(NamedTuple):
    explanation: str
    rule: str


TERMS = {
    "bank": Term(
        gettext_noop(
            "The bank pays all income. When it cannot pay in full, the game ends after that set "
            "of operating rounds."
        ),
        "C83",
    ),
    "certificates": Term(
        gettext_noop(
            "Each private and each share certificate counts as one, the president's too. At the "
            "limit you cannot buy more."
        ),
        "C26",
    ),
    "export": Term(
        gettext_noop(
            "After each set of operating rounds the next new 2-, 3- or 4-train leaves the game, "
            "as if it had been bought."
        ),
        "C77",
    ),
    "float": Term(
        gettext_noop(
            "Once enough shares have left the IPO, a corporation floats: the bank gives it ten "
            "times its par, and it starts to operate."
        ),
        "C31",
    ),
    "free_cash": Term(
        gettext_noop("Your cash, less your bids that are the highest on their private."),
        "C8",
    ),
    "ipo": Term(
        gettext_noop("The shares that have never been sold. They cost the par and earn nothing."),
        "C23",
    ),
    "par": Term(
        gettext_noop(
            "The price at which a corporation starts. Its IPO shares always cost the par, and it "
            "floats with ten times as much."
        ),
        "C22",
    ),
    "phase": Term(
        gettext_noop(
            "The first train of a new type starts a phase, which brings better tiles and can rust "
            "old trains."
        ),
        "C75",
    ),
    "pool": Term(
        gettext_noop(
            "The shares that players have sold. They cost the current price, and their dividends "
            "go to the treasury."
        ),
        "C23",
    ),
    "president": Term(
        gettext_noop(
            "Whoever holds the most of a corporation makes its decisions, and must help to pay if "
            "it is left without a train."
        ),
        "C34",
    ),
    "price": Term(
        gettext_noop(
            "What a share is worth. It rises when a dividend is paid, and falls when none is or "
            "when shares are sold."
        ),
        "C17",
    ),
    "priority": Term(
        gettext_noop(
            "Who opens the next stock round: the player after the last one who bought or sold."
        ),
        "C32",
    ),
    "private": Term(
        gettext_noop(
            "A small company that pays its owner a fixed income each operating round. In phases 3 "
            "and 4 a corporation may buy it."
        ),
        "C56",
    ),
    "revenue": Term(
        gettext_noop(
            "What its trains earned in its last turn. A figure in brackets was withheld, and any "
            "other paid out."
        ),
        "C69",
    ),
    "rust": Term(
        gettext_noop("Trains that rust leave the game at once, and nobody is paid for them."),
        "C75",
    ),
    "shortfall": Term(
        gettext_noop(
            "What the treasury and the president's cash together lack for the bank's cheapest "
            "train."
        ),
        "C81",
    ),
    "treasury": Term(
        gettext_noop(
            "A corporation's own cash. It pays for track, stations and trains, and never counts "
            "towards your worth."
        ),
        "C85",
    ),
    "worth": Term(
        gettext_noop(
            "Cash, plus shares at their price, plus privates at face value. The highest worth wins."
        ),
        "C85",
    ),
}


def power_of(private: Private, state: State) -> str:
    """What it does besides paying income."""
    places = listing([place_name(h) if HEXES[h].stops else h for h in private.blocks])
    match private.power.kind if private.power else None:
        case "tile_pair":
            message = _("Blocks {places}. A corporation can buy it to build there free.")
        case "tile_and_station":
            message = _("Blocks {places}. A corporation can buy it for a free station there.")
        case "free_share":
            message = _("Comes with a B&O share.")
        case "random_presidency":
            message = _(
                "Comes with the presidency of the {corporation}. Closes with its first train."
            )
        case _:
            message = _("Blocks {places} while a player owns it.")
    return message.format(places=places, corporation=state.cv_corporation)
