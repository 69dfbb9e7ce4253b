"""A sentence for each reason to refuse an action."""

from collections.abc import Mapping
from typing import Any

from spieltisch.core.language import gettext
from spieltisch.core.language import gettext_noop as _
from spieltisch.core.refusals import sentence
from spieltisch.salamanca.components import PlagueKind
from spieltisch.salamanca.reasons import Reason

_SENTENCES = {
    Reason.CARD_FIRST: _("Everybody plays a card before the turns begin."),
    Reason.CARDS_ARE_DOWN: _("This round's cards have all been played."),
    Reason.CARD_NOT_HELD: _("That card is not in your hand."),
    Reason.VALUE_PLAYED: _("The {value} has already been played this round."),
    Reason.MUST_ACT: _("You cannot pass: take tiles, place your conde or use your card."),
    Reason.ACTION_USED: _("A turn has one action, and you have chosen yours."),
    Reason.MUST_TAKE: _("In the closing round you must take tiles."),
    Reason.LAY_FIRST: _("First lay all the tiles that you took."),
    Reason.TAKE_FIRST: _("First take a stack from the display."),
    Reason.NO_SUCH_SPACE: _("The display has the spaces A to {last}."),
    Reason.SPACE_EMPTY: _("Stack {space} has already been taken."),
    Reason.TILE_NOT_HELD: _("That tile is not among those that you have to lay."),
    Reason.NO_SUCH_CELL: _("The board has the cells a1 to i8."),
    Reason.CELL_TAKEN: _("There is already a tile on {cell}."),
    Reason.CLAIMS_LANDSCAPE: _("Only a building can be claimed; land belongs to nobody."),
    Reason.NO_SQUIRE: _("All three of your squires are on the board. A sale brings one back."),
    Reason.SALE_NEEDS_STACK: _("You can sell only after taking a stack of tiles."),
    Reason.NOT_OWNER: _("You own no building on {cell}."),
    Reason.NO_SALE_LEFT: _(
        "You may sell once in a turn in which you take tiles, and only what you owned before."
    ),
    Reason.JUST_LAID: _("A building cannot be sold in the turn in which it was laid."),
    Reason.CONDE_NEEDS_OWNER: _("The conde goes on a building that another player owns."),
    Reason.CONDE_ON_OWN: _("The conde cannot go on a building of your own."),
    Reason.CONDE_MUST_MOVE: _("Your conde is already there."),
    Reason.CONDE_PRESENT: _("That building already has a conde."),
    Reason.ESTATE_TOO_RICH: _(
        "That estate is worth {value}; the conde needs one worth {limit} or less."
    ),
    Reason.NO_BONUS: _("Only the round's last turn may use its card as well as its action."),
    Reason.NO_FUNCTION: _("The {value} gives you no action of its own."),
    Reason.OTHER_FUNCTION: _("That is not the function of the {value}."),
    Reason.PLAGUE_PRESENT: _("There is already a plague on {cell}."),
    Reason.NO_SUCH_OPPONENT: _("Choose another player of this game to swap with."),
    Reason.GIVE_FIRST: _("First give a card in exchange for the one that you drew."),
    Reason.NOTHING_DRAWN: _("You give a card only after drawing one with the 6."),
    Reason.GIVES_DRAWN_CARD: _("You must keep the card that you drew, and give one that you had."),
}
_PLAGUE_GOES = {
    PlagueKind.POISON: _("The poison goes on a vineyard or a lake."),
    PlagueKind.RAT: _("The rat goes on a landscape."),
    PlagueKind.LOCUST: _("The locust goes on a field, a pasture or a forest."),
    PlagueKind.RUIN: _("The ruin goes on a building."),
}


@sentence.register(Reason)
def _say(reason: Reason, facts: Mapping[str, Any]) -> str:
    if reason is Reason.WRONG_TILE:
        return gettext(_PLAGUE_GOES[facts["plague"]])
    return gettext(_SENTENCES[reason]).format_map(facts)
