"""The privates as cards to buy or bid on, and the par that comes with the CV."""

from typing import Any

from spieltisch.chesapeake.actions import Bid, BuyPrivate, Pass, SetPar
from spieltisch.chesapeake.components import BID_STEP, PRIVATES
from spieltisch.chesapeake.rules import auction as rules
from spieltisch.chesapeake.rules import phases
from spieltisch.chesapeake.state import Auction
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake.decisions.prices import price_field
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
    card = {
        "private": PRIVATES[name],
        "power": power_of(PRIVATES[name], now.state),
        "first": first,
        "bids": [(now.players[bid.seat], bid.price) for bid in reversed(bids)],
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
        card["bid"] = price_field(now.state, Bid(name, lowest), prices)
    return card


def _leave(now: Situation, auction: Auction) -> Choice:
    if auction.contest:
        return now.choice(Pass(), _("Drop out"))
    notes = []
    if auction.passes + 1 == len(now.players):  # C12
        later = auction.unsold[0] != rules.FIRST_PRIVATE
        if later:
            notes.append(_("privates pay"))
        if later and phases.next_export(now.state):
            notes.append(_("a train is exported"))
        if not (later and now.state.options.discount_first_private_only):
            note = _("the {private} gets {amount} cheaper")
            notes.append(note.format(private=auction.unsold[0], amount=money(rules.DISCOUNT)))
    return now.choice(Pass(), _("Pass"), *notes)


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
    ]
    return Decision(prompt, "par", {"corporation": name, "pars": pars})


def capital_note(par: int) -> str:
    return _("will float with {capital}").format(capital=money(10 * par))
