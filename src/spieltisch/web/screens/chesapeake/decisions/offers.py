"""Naming a price for a train or a private, and answering.

The draft has `item` and `seller`, or `shop` for the list of privates.
"""

from typing import NamedTuple
from urllib.parse import urlencode

from msgspec.structs import replace

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import Accept, BuyPrivate, BuyTrain, Decline
from spieltisch.chesapeake.components import PHASES, PRIVATES
from spieltisch.chesapeake.rules import offers, privates, trains
from spieltisch.chesapeake.state import Offer, State
from spieltisch.chesapeake.wording.names import money, offered, train_name
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake.glossary import power_of
from spieltisch.web.screens.chesapeake.pointers import slug
from spieltisch.web.screens.chesapeake.previews import change, contribution
from spieltisch.web.screens.chesapeake.situation import Decision, Objection, Situation


class Ware(NamedTuple):
    """Something that another has, with the price to suggest for it."""

    id: str
    draft: str
    owner: str
    is_own: bool
    action: BuyPrivate | BuyTrain
    prices: range
    refusal: Objection | None


def _ware(now: Situation, wanted: BuyPrivate | BuyTrain, prices: range, seat: int) -> Ware:
    if isinstance(wanted, BuyTrain):
        ware_id = slug("offer", wanted.source, wanted.train)
        draft = urlencode({"item": wanted.train, "seller": wanted.source})
    else:
        ware_id, draft = slug("offer", wanted.private), urlencode({"item": wanted.private})
    # The president's own cash is never suggested where the treasury will do.
    price = max(prices.start, min(wanted.price, now.state.operating.treasury, prices.stop - 1))
    action = replace(wanted, price=price)
    refusal = _why_no_price(now.state, action)
    return Ware(ware_id, draft, now.players[seat], seat == now.seat, action, prices, refusal)


def _why_no_price(state: State, lowest: BuyPrivate | BuyTrain) -> Objection | None:
    """The player has named no price, so both limits are told: why not less, and why not this."""
    refusal = rules.refusal(state, lowest)
    if refusal is None:
        return None
    less = lowest.price > 1 and rules.refusal(state, replace(lowest, price=lowest.price - 1))
    text = f"{less} {refusal}" if less and less.reason != refusal.reason else str(refusal)
    return Objection(text, refusal.rule or "")


def privates_for_sale(now: Situation) -> list[Ware]:
    state = now.state
    if not now.deciding or state.turn.power or not PHASES[state.phase].corporations_buy_privates:
        return []
    return [
        _ware(now, BuyPrivate(name, private.face_value), privates.price_range(state, name), owner)
        for name, private in PRIVATES.items()
        if isinstance(owner := state.privates.get(name), int) and private.price_range
    ]


def trains_for_sale(now: Situation) -> list[Ware]:
    state, wares = now.state, []
    for seller in state.corporations.values():
        for train in dict.fromkeys(() if seller is state.operating else seller.trains):
            wanted = BuyTrain(train, state.edition.train[train].price, seller.id)
            prices = trains.price_range(state, train, seller.id)
            wares.append(_ware(now, wanted, prices, seller.seat))
    return wares


def in_the_making(now: Situation) -> Decision | None:
    """The privates to choose from, or the price field for something that can be bought."""
    if now.drafted("shop") == "privates" and privates_for_sale(now):
        choosing = _("{corporation} ({player}): choose a private to buy")
        return Decision(now.prompt(choosing, choosing), "privates", stage="holdings")
    if not (item := now.drafted("item")):
        return None
    state, seller = now.state, now.drafted("seller")
    draft = urlencode({"item": item, "seller": seller} if seller else {"item": item})
    wares = trains_for_sale(now) if seller else privates_for_sale(now)
    ware = next((ware for ware in wares if ware.draft == draft and not ware.refusal), None)
    if ware is None:
        return None
    action, treasury = ware.action, state.operating.treasury
    if isinstance(action, BuyTrain):
        offer = trains.offer_of(state, action)
    else:
        offer = privates.offer_of(state, action)
    asking = _("{corporation} ({player}): name a price for {item}")
    context = {
        "field": now.price_field(action, ware.prices),
        "about": _about(state, offer),
        "ware": ware,
        "declined": offers.declined_price(state, offer.item, offer.seller),
        "own_cash": ware.prices[-1] > treasury and contribution(max(0, action.price - treasury)),
        "treasury": treasury,
        "privates": [],
    }
    prompt = now.prompt(asking, asking, item=offered(offer))
    return Decision(prompt, "offer", context, stage="holdings")


def _about(state: State, offer: Offer) -> str:
    if offer.kind == "private":
        private = PRIVATES[offer.item]
        message = _("Face value {value}, income {income}")
        figures = message.format(value=money(private.face_value), income=money(private.income))
        return f"{private.name}. {figures}. {power_of(private, state)}"
    train = state.edition.train[offer.item]
    if train.rusts_in_phase:
        message = _("A new {train} costs {price}. It rusts in phase {phase}.")
    else:
        message = _("A new {train} costs {price}. It never rusts.")
    return message.format(
        train=train_name(train.id), price=money(train.price), phase=train.rusts_in_phase
    )


def answer(now: Situation, offer: Offer) -> Decision:
    state, seller = now.state, offer.seller
    prompt = now.prompt(
        _("{player}: the {corporation} offers {price} for {item}"),
        _("{player} is to answer: the {corporation} offers {price} for {item}"),
        price=money(offer.price),
        item=offered(offer),
    )
    if isinstance(seller, int):
        cash = state.cash[seller]
        notes = [_("your cash {change}").format(change=change(cash, cash + offer.price))]
    else:
        cash = state.corporations[seller].treasury
        note = _("treasury of the {corporation} {change}")
        notes = [note.format(corporation=seller, change=change(cash, cash + offer.price))]
        if len(state.corporations[seller].trains) == 1:
            notes.append(_("leaves it without a train"))
    # What follows for the buyer is not the seller's to weigh on this button.
    accept = now.choice(Accept(), _("Accept"))._replace(notes=notes)
    decline = now.choice(Decline(), _("Decline"))._replace(notes=[_("a higher offer may follow")])
    context = {"about": _about(state, offer), "accept": accept, "decline": decline}
    return Decision(prompt, "answer", context, stage="holdings")
