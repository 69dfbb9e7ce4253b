"""What a move in the auction or in a stock round does."""

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import (
    Bid,
    BuyPrivate,
    BuyShare,
    SellShares,
    SetPar,
    StartCorporation,
)
from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.judge import network
from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.judge.habits.shares import shares_to_float
from spieltisch.chesapeake.rules import auction, shares, stock
from spieltisch.chesapeake.state import Auction, State, StockRound
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.core.language import ngettext
from spieltisch.core.values import Action

COSTLY = 100
"""An outlay for trains that is worth a mention."""


def about(amount: float) -> str:
    """A forecast, with no more digits than it deserves."""
    step = 5 if abs(amount) < 100 else 10
    return money(step * round(amount / step))


def explain_bid(state: State, action: Action) -> str:
    assert isinstance(state.round, Auction) and state.to_act is not None
    if isinstance(action, SetPar):
        return _capital(action.corporation, action.par)
    if not isinstance(action, Bid | BuyPrivate):
        if state.round.contest:
            name = state.round.unsold[0]
            line = _("The {private} is not worth {price}.")
            return line.format(private=name, price=money(auction.lowest_bid(state.round, name)))
        cash = money(auction.free_cash(state, state.to_act))
        return _("That keeps {cash} free for shares.").format(cash=cash)
    private = PRIVATES[action.private]
    if private.price_range is None:
        line = _("It pays {income} a round and brings the presidency of the {corporation}.")
    elif private.income:
        line = _("It pays {income} a round, and a corporation can buy it for {price} later.")
    else:
        line = _("It brings a B&O share, and a corporation can buy it for {price} later.")
    price = money(private.price_range[1] if private.price_range else 0)
    return line.format(income=money(private.income), price=price, corporation=state.cv_corporation)


def _capital(corporation: str, par: int) -> str:
    line = _("Once it floats, the {corporation} has {cash} for trains and track.")
    return line.format(corporation=corporation, cash=money(10 * par))


def explain_trade(appraisal: Appraisal, state: State, action: Action) -> str:
    assert isinstance(state.round, StockRound)
    seat = state.round.seat
    match action:
        case StartCorporation():
            return _capital(action.corporation, action.par)
        case BuyShare():
            return _purchase(appraisal, state, seat, action)
        case SellShares():
            return _sale(appraisal, state, seat, action)
    if state.round.has_traded:
        return _("That is enough trading for this turn.")
    held = shares.certificates(state, seat)
    if held >= shares.certificate_limit(state):
        return _("The certificate limit is reached, and no swap would pay.")
    if any(stock.purchases(state, seat, held)):
        return _("Nothing on sale promises enough for its price and risk.")
    line = _("Nothing can be bought with {cash}, and no sale would pay.")
    return line.format(cash=money(state.cash[seat]))


def share_forecast(appraisal: Appraisal, state: State, name: str) -> str:
    forecast, price = appraisal.forecasts[name], state.corporations[name].price
    line = _(
        "A share of the {corporation} should pay about {dividends} more,"
        " and go from {price} to about {final}."
    )
    dividends = about(max(0, forecast[network.DIVIDENDS]))
    final = about(max(10, price + forecast[network.RISE]))
    return line.format(corporation=name, dividends=dividends, price=money(price), final=final)


def _purchase(appraisal: Appraisal, state: State, seat: int, action: BuyShare) -> str:
    name, corporation = action.corporation, state.corporations[action.corporation]
    if not corporation.floated:
        left = shares_to_float(state, corporation) - (action.source == "ipo")
        if not left:
            return _("This share floats the {corporation}.").format(corporation=name)
        return ngettext(
            "The {corporation} then needs one more share to float.",
            "The {corporation} then needs {count} more shares to float.",
            left,
        ).format(corporation=name, count=left)
    if rules.apply_unchecked(state, action)[0].corporations[name].seat != corporation.seat:
        line = _("This share brings the presidency of the {corporation}.")
    elif stock.share_price(corporation, action.source) < corporation.price:
        line = _("The share costs {par} and is already worth {price}.")
    else:
        return share_forecast(appraisal, state, name)
    return line.format(corporation=name, par=money(corporation.par), price=money(corporation.price))


def _sale(appraisal: Appraisal, state: State, seat: int, action: SellShares) -> str:
    name, held = action.corporation, shares.certificates(state, seat)
    before, outlay = state.corporations[name], appraisal.outlay[name]
    after = rules.apply_unchecked(state, action)[0].corporations[name]
    unfloated = [c.id for c in state.corporations.values() if c.president == seat and not c.floated]
    could_inherit = before.seat != seat and before.holdings[seat] >= before.president_percent
    if stock.must_sell(state, seat, held):
        line = _("The holding is above a limit, so something must be sold.")
    elif after.president != before.president and outlay > COSTLY:
        line = _("That hands over the {corporation}, whose trains should cost about {outlay} more.")
    elif unfloated and name not in unfloated:
        line, name = _("That raises {cash} towards floating the {corporation}."), unfloated[0]
    elif could_inherit and outlay > COSTLY and after.holdings[seat] < after.president_percent:
        line = _("The {corporation} will need about {outlay} from whoever is its president.")
    elif held >= shares.certificate_limit(state):
        line = _("That raises {cash} and makes room for another certificate.")
    else:
        line = _("That raises {cash} and leaves the {corporation}'s price at {price}.")
    cash = money(action.count * before.price)
    return line.format(corporation=name, cash=cash, outlay=about(outlay), price=money(after.price))
