"""The privates as cards to buy or bid on, and the par that comes with the CV.

The draft has the `private` to bid on.
"""

from typing import Any

from spieltisch.chesapeake import events
from spieltisch.chesapeake.actions import Bid, BuyPrivate, Pass, SetPar
from spieltisch.chesapeake.components import BID_STEP, CHARTERS, PRIVATES
from spieltisch.chesapeake.rules import apply_unchecked
from spieltisch.chesapeake.rules import auction as rules
from spieltisch.chesapeake.state import Auction
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake.glossary import power_of
from spieltisch.web.screens.chesapeake.situation import (
    Choice,
    Decision,
    MapMarks,
    PriceField,
    Situation,
)


def decide(now: Situation, auction: Auction) -> Decision:
    if not auction.unsold:
        return _choose_par(now)
    if auction.contest:
        asking = _("{player}: raise your bid for the {private}, or drop out")
        watching = _("{player} is to raise for the {private} or drop out")
    elif len(auction.unsold) > 1:
        asking = _("{player}: buy the {private}, bid on another private, or pass")
        watching = _("{player} is to buy, bid or pass")
    else:
        asking = _("{player}: buy the {private}, or pass")
        watching = _("{player} is to buy or pass")
    mine = now.seat if now.deciding or now.view.seat is None else now.view.seat
    first = chosen = auction.unsold[0]
    if now.drafted("private") in auction.unsold and not auction.contest:
        chosen = now.drafted("private")
    context = {
        "cards": [_card(now, auction, private) for private in auction.unsold],
        "chosen": chosen,
        "bidder": now.players[mine],
        "cash": now.state.cash[mine],
        "free_cash": rules.free_cash(now.state, mine),
    }
    if now.deciding:
        context |= _ways(now, auction, chosen)
    prompt = now.prompt(asking, watching, private=first)
    return Decision(prompt, "auction", context, stage="controls")


def _card(now: Situation, auction: Auction, name: str) -> dict[str, Any]:
    first, bids = name == auction.unsold[0], rules.bids_on(auction, name)
    return {
        "private": PRIVATES[name],
        "power": power_of(PRIVATES[name], now.state),
        "bids": [(bid.seat, now.players[bid.seat], bid.price) for bid in reversed(bids)],
        "cost": rules.cost(auction) if first and not auction.contest else None,
        "bid": now.deciding and not first and _bid(now, auction, name),
    }


def _bid(now: Situation, auction: Auction, name: str) -> PriceField:
    lowest = rules.lowest_bid(auction, name)
    prices = range(lowest, rules.free_cash(now.state, now.seat, name) + 1, BID_STEP)
    return now.price_field(Bid(name, lowest), prices)


def _ways(now: Situation, auction: Auction, chosen: str) -> dict[str, Any]:
    """Buying or bidding, and passing unless a later private has been chosen."""
    if chosen != auction.unsold[0]:
        return {"bid": _bid(now, auction, chosen)}
    if auction.contest:
        return {"bid": _bid(now, auction, chosen), "leave": _leave(now, auction)}
    cost = rules.cost(auction)
    label = _("Buy the {private} for {price}").format(private=chosen, price=money(cost))
    return {"buy": now.choice(BuyPrivate(chosen, cost), label), "leave": _leave(now, auction)}


def _leave(now: Situation, auction: Auction) -> Choice:
    if auction.contest:
        return now.choice(Pass(), _("Drop out"))
    notes = []
    for event in apply_unchecked(now.state, Pass())[1]:
        match event:
            case events.Payment(purpose="income"):
                notes.append(_("privates pay"))
            case events.TrainExported():
                notes.append(_("a train is exported"))
            case events.PrivateDiscounted(private, price):
                note, cut = _("the {private} gets {amount} cheaper"), rules.cost(auction) - price
                notes.append(note.format(private=private, amount=money(cut)))
    return now.choice(Pass(), _("Pass"), *dict.fromkeys(notes))


def _choose_par(now: Situation) -> Decision:
    name = now.state.cv_corporation
    prompt = now.prompt(
        _("{player}: choose the par of the {corporation}"),
        _("{player} is choosing the par of the {corporation}"),
        corporation=name,
    )
    pars = [
        now.choice(SetPar(name, par), _("Par {par}").format(par=money(par)), capital_note(par))
        for par in sorted(now.state.edition.market.pars)
        if now.deciding
    ]
    home = MapMarks(focus=CHARTERS[name].home[:1])
    return Decision(prompt, "par", {"corporation": name, "pars": pars}, home)


def capital_note(par: int) -> str:
    return _("will float with {capital}").format(capital=money(10 * par))
