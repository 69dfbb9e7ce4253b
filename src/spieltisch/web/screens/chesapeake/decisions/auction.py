"""The privates as cards to buy or bid on, and the par that comes with the CV."""

from typing import Any

from spieltisch.chesapeake import events
from spieltisch.chesapeake.actions import Bid, BuyPrivate, Pass, SetPar
from spieltisch.chesapeake.components import BID_STEP, PRIVATES
from spieltisch.chesapeake.rules import apply_unchecked
from spieltisch.chesapeake.rules import auction as rules
from spieltisch.chesapeake.state import Auction
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake.glossary import power_of
from spieltisch.web.screens.chesapeake.situation import Choice, Decision, Situation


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
    context = {
        "cards": [_card(now, auction, private) for private in auction.unsold],
        "bidder": now.players[mine],
        "cash": now.state.cash[mine],
        "free_cash": rules.free_cash(now.state, mine),
        "leave": now.deciding and _leave(now, auction),
    }
    return Decision(now.prompt(asking, watching, private=auction.unsold[0]), "auction", context)


def _card(now: Situation, auction: Auction, name: str) -> dict[str, Any]:
    first, bids = name == auction.unsold[0], rules.bids_on(auction, name)
    card: dict[str, Any] = {
        "private": PRIVATES[name],
        "power": power_of(PRIVATES[name], now.state),
        "first": first,
        "bids": [(now.players[bid.seat], bid.price) for bid in reversed(bids)],
        **dict.fromkeys(("cost", "buy", "bid")),
    }
    if first and not auction.contest:
        cost = rules.cost(auction)
        label = _("Buy for {price}").format(price=money(cost))
        return card | {
            "cost": cost,
            "buy": now.deciding and now.choice(BuyPrivate(name, cost), label),
        }
    if now.deciding:
        lowest = rules.lowest_bid(auction, name)
        prices = range(lowest, rules.free_cash(now.state, now.seat, name) + 1, BID_STEP)
        card["bid"] = now.price_field(Bid(name, lowest), prices)
    return card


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
    return Decision(prompt, "par", {"corporation": name, "pars": pars})


def capital_note(par: int) -> str:
    return _("will float with {capital}").format(capital=money(10 * par))
