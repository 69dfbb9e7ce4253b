"""Buying and selling, from a row of the holdings table."""

from collections.abc import Iterator
from typing import Any

from spieltisch.chesapeake.actions import BuyShare, Pass, SellShares, StartCorporation
from spieltisch.chesapeake.rules import stock
from spieltisch.chesapeake.state import SHARE, Corporation, StockRound
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake.decisions.auction import capital_note
from spieltisch.web.screens.chesapeake.situation import Choice, Decision, Situation


def decide(now: Situation, stock_round: StockRound) -> Decision:
    watching = _("{player} is to buy, sell or pass")
    if not now.deciding:
        return Decision(now.prompt(watching, watching), stage="holdings")
    state, prompt = now.state, now.prompt(_asking(now, stock_round), watching)
    chosen = state.corporations.get(now.traded)
    if stock_round.has_traded:
        leave = now.choice(Pass(), _("End turn"))
    else:
        last = stock_round.passes + 1 == len(now.players)
        leave = now.choice(Pass(), _("Pass"), *([_("ends the stock round")] if last else []))
    context = {
        "deal": chosen and _deal(now, chosen),
        "cash": state.cash[now.seat],
        "leave": leave,
        "is_done": bool(stock_round.bought),
    }
    return Decision(prompt, "stock", context, stage="holdings")


def _asking(now: Situation, stock_round: StockRound) -> str:
    sells = bool(now.legal(SellShares))
    buys = bool(now.legal(BuyShare) or now.legal(StartCorporation))
    if not now.legal(Pass):
        return _("{player}: you hold too much and must sell")
    if stock_round.has_traded:
        return _("{player}: trade on, or end your turn")
    if buys and sells:
        return _("{player}: sell shares, buy one, or pass")
    if buys:
        return _("{player}: start a corporation or buy a share, or pass")
    return _("{player}: sell shares, or pass")


def _deal(now: Situation, corporation: Corporation) -> dict[str, Any]:
    needed, purchases = now.state.edition.float_percent, list(_purchases(now, corporation))
    groups = [(purchases, "primary")]
    if corporation.par and (selling := list(sales(now, corporation))):
        may_buy = not all(choice.refusal for choice in purchases)
        groups.insert(1 if may_buy else 0, (selling, ""))  # what works comes first
    return {
        "corporation": corporation,
        "to_float": 0 if corporation.floated else needed - (100 - corporation.ipo),
        "groups": groups,
    }


def _purchases(now: Situation, corporation: Corporation) -> Iterator[Choice]:
    name = corporation.id
    if not corporation.par:
        for par in sorted(now.state.edition.market.pars):
            cost = _("{percent}% for {cost}").format(
                percent=corporation.president_percent,
                cost=money(stock.starting_cost(corporation, par)),
            )
            label = _("Start at {par}").format(par=money(par))
            yield now.choice(StartCorporation(name, par), label, cost, capital_note(par))
        return
    labels = _("Buy from the IPO for {price}"), _("Buy from the pool for {price}")
    then = _("you then hold {percent}%").format(percent=corporation.holdings[now.seat] + SHARE)
    for source, label in zip(stock.SOURCES, labels, strict=True):
        price = money(stock.share_price(corporation, source))
        choice = now.choice(BuyShare(name, source), label.format(price=price))
        yield choice if choice.notes or choice.refusal else choice._replace(notes=[then])


def sales(now: Situation, corporation: Corporation) -> Iterator[Choice]:
    """Each size of sale that is allowed, and the first that is not."""
    for count in range(1, corporation.holdings[now.seat] // SHARE + 1):
        proceeds = money(count * corporation.price)
        label = _("Sell {count} for {proceeds}").format(count=count, proceeds=proceeds)
        choice = now.choice(SellShares(corporation.id, count), label)
        yield choice
        if choice.refusal:
            return
