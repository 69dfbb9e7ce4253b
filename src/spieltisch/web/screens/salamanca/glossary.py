"""The game's words and cards, explained with the figures and options in force."""

from typing import NamedTuple

from spieltisch.core.language import gettext as _
from spieltisch.core.language import pgettext
from spieltisch.salamanca import components
from spieltisch.salamanca.components import (
    FIRST_CARD,
    PLAGUE_OF_CARD,
    SWAP_CARD,
    Colour,
    PlagueKind,
)
from spieltisch.salamanca.options import SalamancaOptions


class Term(NamedTuple):
    word: str
    explanation: str
    rule: str


def terms(options: SalamancaOptions) -> dict[str, Term]:
    return {
        "estate": Term(
            _("Estates"),
            _(
                "An estate is a building with all the landscapes of its colour that are joined to"
                " it edge to edge. It is worth the sum of their numbers."
            ),
            "S12",
        ),
        "squire": Term(
            _("Squires"),
            _(
                "A squire makes a building yours as you lay it, and comes back when you sell."
                " You have {count}."
            ).format(count=components.SQUIRES),
            "S29",
        ),
        "conde": Term(
            pgettext("term", "Conde"),
            _(
                "Your steward. Put him on a rival's estate worth {limit} or less; when it is sold,"
                " the bank pays you its land value."
            ).format(limit=components.CONDE_LIMIT),
            "S32",
        ),
        "display": Term(
            pgettext("term", "Display"),
            _("Every round adds a tile to each space. You take a whole stack and lay all of it."),
            "S19",
        ),
        "order": Term(
            _("Turn order"),
            _("The highest card goes first. Afterwards each card passes to the next player.")
            + f" {function(FIRST_CARD, options)}",
            "S22",
        ),
        "income": Term(pgettext("term", "Income"), income(options), "S25"),
        "sale": Term(
            pgettext("term", "Sell"),
            _(
                "Once in a turn in which you take tiles, you may sell an estate for its value."
                " The building and its fertile tiles leave the board."
            ),
            "S31",
        ),
    }


def income(options: SalamancaOptions) -> str:
    if options.income_basis == "land":
        basis = _("An estate earns income if its land alone is worth {least} or more.")
    else:
        basis = _("An estate earns income if it is worth {least} or more.")
    if options.income_count == "once":
        count = _("Its owner gets {owner} a round, however many they have, and a conde {conde}.")
    else:
        count = _("Each brings its owner {owner} a round, and a conde {conde}.")
    return f"{basis} {count}".format(
        least=components.INCOME_THRESHOLD,
        owner=components.OWNER_INCOME,
        conde=components.CONDE_INCOME,
    )


def function(card: int, options: SalamancaOptions) -> str:
    """What the card does besides ranking."""
    if card == FIRST_CARD and options.five_first == "always":
        return _("The 5 goes before all other cards.")
    if card == FIRST_CARD:
        return _("The 5 goes before all other cards, unless a lower one is played.")
    if card == SWAP_CARD:
        return _("Swap: draw a card blind from a rival, and give one of yours for it.")
    if card not in PLAGUE_OF_CARD:
        return _("No function: the higher the card, the earlier your turn.")
    return {
        PlagueKind.POISON: _("The poison blocks a vineyard or lake, and cuts off the land behind."),
        PlagueKind.RAT: _("The rat halves the land of every estate that counts its tile."),
        PlagueKind.LOCUST: _(
            "The locust blocks a field, pasture or forest, and cuts off the land behind."
        ),
        PlagueKind.RUIN: _("The ruin makes a building worth 0. Its land still counts."),
    }[PLAGUE_OF_CARD[card]]


def land_counts(tile: str) -> str:
    return {
        Colour.YELLOW: _("On any empty cell. It counts for farms."),
        Colour.BLUE: _("On any empty cell. It counts for castles."),
        Colour.RED: _("On any empty cell. It counts for monasteries."),
    }[components.TILES[tile].colour]


def rule_of(card: int) -> str:
    special = {FIRST_CARD: "S22", SWAP_CARD: "S38"}
    return "S35" if card in PLAGUE_OF_CARD else special.get(card, "S39")
