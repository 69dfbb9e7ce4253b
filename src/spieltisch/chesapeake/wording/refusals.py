"""A sentence for each reason to refuse a move."""

from collections.abc import Mapping
from typing import Any

from spieltisch.chesapeake.rules.reasons import Reason
from spieltisch.chesapeake.wording.names import money, train_name
from spieltisch.core.language import gettext as _
from spieltisch.core.language import gettext_noop, listing
from spieltisch.core.refusals import sentence

_SENTENCES = {
    Reason.UNKNOWN_CORPORATION: gettext_noop("There is no corporation {name}."),
    Reason.UNKNOWN_PRIVATE: gettext_noop("There is no private {name}."),
    Reason.UNKNOWN_TRAIN: gettext_noop("There is no train {name}."),
    Reason.NO_OFFER: gettext_noop("There is no offer to answer."),
    Reason.NOT_IN_AUCTION: gettext_noop("In the auction you can only buy a private, bid or pass."),
    Reason.PRIVATE_SOLD: gettext_noop("The {private} is already sold."),
    Reason.BID_ON_OFFER: gettext_noop(
        "The {private} is on offer, so it can be bought but not bid on."
    ),
    Reason.NOT_ON_OFFER: gettext_noop("Only the {private} is on offer; the others take bids."),
    Reason.CONTEST_FIRST: gettext_noop("Raise your bid for the {private}, or pass."),
    Reason.WRONG_PRICE: gettext_noop("The {private} costs {price}."),
    Reason.BID_STEP: gettext_noop("A bid must be a multiple of {price}."),
    Reason.BID_TOO_LOW: gettext_noop("A bid for the {private} must be at least {price}."),
    Reason.FREE_CASH: gettext_noop("You have only {cash} free for that."),
    Reason.PAR_FIRST: gettext_noop(
        "The buyer of the CV must first choose the par of the {corporation}."
    ),
    Reason.NOT_IN_STOCK_ROUND: gettext_noop("In a stock round you can only sell, buy or pass."),
    Reason.NOT_A_PAR: gettext_noop("The pars are {pars}."),
    Reason.ALREADY_STARTED: gettext_noop("The {corporation} has already been started."),
    Reason.NOT_STARTED: gettext_noop("The {corporation} has no par yet."),
    Reason.ALREADY_BOUGHT: gettext_noop("You have already made your purchase for this turn."),
    Reason.SOLD_THIS_ROUND: gettext_noop("You have sold {corporation} shares in this round."),
    Reason.IPO_EMPTY: gettext_noop("No {corporation} share is left in the IPO."),
    Reason.POOL_EMPTY: gettext_noop("There is no {corporation} share in the pool."),
    Reason.NOT_A_SOURCE: gettext_noop("A share can only be bought from the IPO or the pool."),
    Reason.PLAYER_CASH: gettext_noop("That costs {price}, and you have {cash}."),
    Reason.HOLDING_LIMIT: gettext_noop(
        "You may not hold more than {percent}% of the {corporation}."
    ),
    Reason.CERTIFICATE_LIMIT: gettext_noop("You are at the limit of {limit} certificates."),
    Reason.ABOVE_CERTIFICATE_LIMIT: gettext_noop(
        "You are above the limit of {limit} certificates and must sell."
    ),
    Reason.ABOVE_HOLDING_LIMIT: gettext_noop(
        "You hold more than {percent}% of the {corporation} and must sell."
    ),
    Reason.FIRST_STOCK_ROUND: gettext_noop("Nothing can be sold in the first stock round."),
    Reason.NO_SHARES: gettext_noop("A sale is of at least one share."),
    Reason.TOO_FEW_SHARES: gettext_noop("You hold only {percent}% of the {corporation}."),
    Reason.POOL_LIMIT: gettext_noop(
        "The pool may not hold more than {percent}% of the {corporation}."
    ),
    Reason.NO_SUCCESSOR: gettext_noop(
        "Nobody else holds the {percent}% needed to take over the {corporation}."
    ),
    Reason.NOT_IN_OPERATING_ROUND: gettext_noop("That is no part of a corporation's turn."),
    Reason.WRONG_STEP: gettext_noop(
        "That does not belong to this step: the {corporation} is {step}."
    ),
    Reason.MUST_RUN: gettext_noop("This step cannot be passed: choose the routes to run."),
    Reason.MUST_DECLARE: gettext_noop("The revenue must be paid out or withheld."),
    Reason.TILE_ALREADY_LAID: gettext_noop("This turn's tile has already been laid."),
    Reason.HEX_BLOCKED: gettext_noop("{hex} is blocked while a player owns the {private}."),
    Reason.TREASURY: gettext_noop("The {corporation} has only {cash}."),
    Reason.NO_MARKER: gettext_noop("The {corporation} has no station marker left."),
    Reason.NO_POWER: gettext_noop("The {private} lays no tiles."),
    Reason.POWER_NOT_OWNED: gettext_noop("The {corporation} does not own the {private}."),
    Reason.POWER_GONE: gettext_noop("The power of the {private} has been used or lost."),
    Reason.POWER_HEXES: gettext_noop("The {private} can only build on {hexes}."),
    Reason.POWER_TILES: gettext_noop("The {private} can lay no tile but {tiles}."),
    Reason.TILES_MUST_JOIN: gettext_noop("The two tiles of the {private} must join each other."),
    Reason.SECOND_TILE_FIRST: gettext_noop("The second tile of the {private} must be laid first."),
    Reason.FREE_STATION_FIRST: gettext_noop("Place the free station on {hex}, or pass."),
    Reason.NO_FREE_STATION: gettext_noop(
        "A station is free only straight after the tile of the C&OC."
    ),
    Reason.PRIVATES_NOT_FOR_SALE: gettext_noop(
        "Corporations can buy privates only in phases 3 and 4."
    ),
    Reason.CV_NOT_FOR_SALE: gettext_noop("A corporation cannot buy the CV."),
    Reason.NO_PLAYER_OWNS: gettext_noop("No player owns the {private}."),
    Reason.PRIVATE_PRICE: gettext_noop(
        "The price of the {private} must be from {least} to {most}."
    ),
    Reason.TRAIN_NOT_ON_SALE: gettext_noop("The bank is not selling a new {train} now."),
    Reason.NOT_DISCARDED: gettext_noop("There is no {train} among the discards."),
    Reason.NO_SUCH_TRAIN: gettext_noop("The {corporation} owns no {train}."),
    Reason.OWN_TRAIN: gettext_noop("A corporation cannot buy its own train."),
    Reason.TRAIN_LIMIT: gettext_noop("The {corporation} is at the limit of {limit} trains."),
    Reason.TRAIN_PRICE: gettext_noop("That {train} costs {price}."),
    Reason.AT_LEAST_A_DOLLAR: gettext_noop("A train costs at least $1."),
    Reason.NO_TRADE_IN: gettext_noop(
        "From phase 6, a corporation can trade in its own 4-, 5- or 6-train for a new D-train."
    ),
    Reason.DISCARD_FIRST: gettext_noop(
        "The {corporation} must first discard down to {limit} trains."
    ),
    Reason.NO_DISCARD_DUE: gettext_noop("A train is discarded only above the train limit."),
    Reason.MUST_BUY_TRAIN: gettext_noop(
        "The {corporation} has a route but no train, so it must buy one."
    ),
    Reason.ONLY_CHEAPEST: gettext_noop(
        "The president can help to pay only for the bank's cheapest train."
    ),
    Reason.SHORTFALL: gettext_noop("The treasury and the president are {price} short."),
    Reason.ABOVE_FACE_VALUE: gettext_noop(
        "With the president's money, the price may not exceed {price}."
    ),
    Reason.KEEPS_TOO_MUCH: gettext_noop(
        "After that forced sale, the price must be at least {price}."
    ),
    Reason.NO_EMERGENCY: gettext_noop(
        "That is only possible while the corporation must buy a train."
    ),
    Reason.NO_SHORTFALL: gettext_noop("There is enough money for a train, so nothing may be sold."),
    Reason.SALE_TOO_LARGE: gettext_noop("Fewer shares would cover the shortfall of {price}."),
    Reason.KEEP_PRESIDENCY: gettext_noop(
        "A forced sale may not change the president of the {corporation}."
    ),
    Reason.CAN_RAISE_IT: gettext_noop("The president can still raise the money for a train."),
    Reason.ANSWER_FIRST: gettext_noop("The offer must first be accepted or declined."),
    Reason.OFFER_MORE: gettext_noop(
        "{price} has been declined, so only a higher price can be offered in this turn."
    ),
}
_STEPS = {
    "track": gettext_noop("laying track"),
    "station": gettext_noop("placing a station"),
    "run": gettext_noop("running its trains"),
    "dividend": gettext_noop("deciding on its dividend"),
    "trains": gettext_noop("buying trains"),
    "privates": gettext_noop("buying privates"),
}


def _in_words(name: str, fact: Any) -> object:
    if name in ("cash", "least", "most", "price"):
        return money(fact)
    if name == "pars":
        return listing([money(par) for par in fact])
    if name == "train":
        return train_name(fact)
    if name == "step":
        return _(_STEPS[fact])
    return listing(fact) if isinstance(fact, list) else fact


@sentence.register(Reason)
def _why(reason: Reason, facts: Mapping[str, Any]) -> str:
    words = {name: _in_words(name, fact) for name, fact in facts.items()}
    return _(_SENTENCES[reason]).format_map(words)
