"""Reasons in the auction and in stock rounds."""

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import (
    Bid,
    BuyPrivate,
    BuyShare,
    SellShares,
    SetPar,
    StartCorporation,
)
from spieltisch.chesapeake.bots.model.economy import Economy
from spieltisch.chesapeake.bots.model.shares import shares_to_float, start_plan, unstarted
from spieltisch.chesapeake.bots.model.trains import exposure
from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.rules import shares, stock
from spieltisch.chesapeake.state import Auction, State, StockRound
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.core.language import ngettext
from spieltisch.core.values import Action


def explain_bid(state: State, seat: int, action: Action) -> str:
    if isinstance(action, SetPar):
        return _capital(action.corporation, action.par)
    if not isinstance(action, Bid | BuyPrivate):
        if isinstance(state.round, Auction) and state.round.contest:
            return _("A higher bid is more than this private is worth to me.")
        return _("I keep my cash for floating a corporation.")
    private = PRIVATES[action.private]
    if private.price_range is None:
        line = _("It pays {income} a round and makes me president of the {corporation}.")
    elif private.income:
        line = _("It pays {income} a round, and my corporation can buy it for {price} later.")
    else:
        line = _("It brings a B&O share, and my corporation can buy it for {price} later.")
    price = money(2 * private.face_value)
    return line.format(income=money(private.income), price=price, corporation=state.cv_corporation)


def _capital(corporation: str, par: int) -> str:
    line = _("Once it floats, the {corporation} has {cash} for trains and track.")
    return line.format(corporation=corporation, cash=money(10 * par))


def explain_trade(state: State, seat: int, action: Action) -> str:
    match action:
        case StartCorporation():
            return _capital(action.corporation, action.par)
        case BuyShare():
            return _purchase(state, seat, action)
        case SellShares():
            return _sale(state, seat, action)
    if isinstance(state.round, StockRound) and state.round.has_traded:
        return _("That is all I want to trade in this turn.")
    held = shares.certificates(state, seat)
    if held >= shares.certificate_limit(state):
        return _("I am at the certificate limit, and content with my shares.")
    if any(stock.purchases(state, seat, held)):
        return _("Nothing I can afford promises enough for its price and risk.")
    return _("I can buy nothing, and I want to keep my shares.")


def _purchase(state: State, seat: int, action: BuyShare) -> str:
    economy, name = Economy(state), action.corporation
    firm, real = economy.firm[name], state.corporations[name]
    if not firm.floated:
        left = shares_to_float(economy, firm) - (action.source == "ipo")
        if not left:
            return _("This share floats the {corporation}.").format(corporation=name)
        return ngettext(
            "The {corporation} then needs one more share to float.",
            "The {corporation} then needs {count} more shares to float.",
            left,
        ).format(corporation=name, count=left)
    if firm.president != seat and firm.held[seat] == firm.held[firm.president]:
        line = _("This share makes me president of the {corporation}.")
    elif stock.share_price(real, action.source) < real.price:
        line = _("The share costs {par} and is already worth {price}.")
    elif firm.trains:
        line = _("The {corporation} should pay about {dividend} a share, and rise as it does.")
    else:
        line = _("The {corporation} will soon have a train, and the share is still cheap.")
    dividend = money(round(economy.revenue(firm, firm.trains, 1) / 10))
    return line.format(
        corporation=name, par=money(real.par), price=money(real.price), dividend=dividend
    )


def _sale(state: State, seat: int, action: SellShares) -> str:
    economy, name = Economy(state), action.corporation
    firm, held = economy.firm[name], shares.certificates(state, seat)
    short, after = exposure(economy, firm), rules.apply(state, action)[0]
    unfloated = [f.name for f in economy.firms if f.president == seat and not f.floated]
    if stock.must_sell(state, seat, held):
        line = _("I hold more than the rules allow, and must sell.")
    elif after.corporations[name].president != firm.president:
        line = _("The {corporation} is {cash} short of its next train, so I hand it over.")
        line = line if short else _("My money does better outside the {corporation}.")
    elif unfloated:
        line, name = _("I need the money to float the {corporation}."), unfloated[0]
    elif short and firm.president != seat and firm.held[seat] >= firm.size:
        line = _("The {corporation} is {cash} short of its next train, and could be handed to me.")
    elif _could_start(economy, seat):
        line = _("I am raising money to start a corporation.")
    elif held >= shares.certificate_limit(state):
        line = _("I am making room for a stronger share.")
    elif firm.president != seat:
        line = _("The lower price of the {corporation} costs its other owners more than me.")
    else:
        line = _("My money does better outside the {corporation}.")
    return line.format(corporation=name, cash=money(short))


def _could_start(economy: Economy, seat: int) -> bool:
    room, par = economy.certificate_limit - economy.certificates(seat), min(economy.tables.pars)
    return any(start_plan(economy, seat, firm, par, room, True) for firm in unstarted(economy)[:1])
