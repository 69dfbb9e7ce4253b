"""Buying trains, by choice or by force, and discarding them."""

from collections.abc import Iterator
from typing import Any

from spieltisch.chesapeake import actions, rules
from spieltisch.chesapeake.components import PHASES
from spieltisch.chesapeake.rules import emergency, phases, trains
from spieltisch.chesapeake.state import DISCARDS, Corporation
from spieltisch.chesapeake.wording.names import money, train_name
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake import previews
from spieltisch.web.screens.chesapeake.decisions import offers, stock
from spieltisch.web.screens.chesapeake.situation import Choice, Decision, Situation


def decide(now: Situation) -> Decision:
    state, watching = now.state, _("{corporation} ({player}) is buying trains")
    if not now.deciding:
        return Decision(now.prompt(watching, watching), "turn")
    wares = sorted(offers.trains_for_sale(now), key=lambda ware: bool(ware.refusal))
    bank = [_purchase(now, one) for one in trains.bank_trains(state) + trains.trade_ins(state)]
    context: dict[str, Any] = {
        "bank": sorted(bank, key=lambda choice: bool(choice.refusal)),
        "own": [ware for ware in wares if ware.is_own],
        "others": [ware for ware in wares if not ware.is_own],
    }
    if not emergency.must_buy(state):
        asking = _("{corporation} ({player}): buy a train, or pass")
    elif emergency.shortfall(state) <= 0:
        asking = _("{corporation} ({player}): you must buy a train")
    else:
        prompt = now.prompt(_ways_out(now), watching)
        return Decision(
            prompt, "forced_purchase", context | _forced_purchase(now), stage="controls"
        )
    leave = now.choice(actions.Pass(), _("Done") if state.operating.trains else _("Buy no train"))
    return Decision(
        now.prompt(asking, watching), "trains", context | {"leave": leave}, stage="holdings"
    )


def _purchase(now: Situation, action: actions.BuyTrain) -> Choice:
    notes = []
    if action.trade_in:
        label = _("Trade a {old} and {price} for a {train}")
    elif action.source == DISCARDS:
        label = _("Buy a discarded {train} for {price}")
    else:
        label = _("Buy a {train} for {price}")
        if now.state.edition.train[action.train].count:
            left = now.state.new_trains.count(action.train)
            notes.append(_("{count} left").format(count=left))
    label = label.format(
        train=train_name(action.train),
        old=train_name(action.trade_in or ""),
        price=money(action.price),
    )
    return now.choice(action, label, *notes)


def _ways_out(now: Situation) -> str:
    """It names only what can be done, and first what needs nobody's consent."""
    state = now.state
    own = previews.own_trains_in_reach(state)
    if previews.can_raise_the_money(state):
        if own:
            return _(
                "{corporation} ({player}): buy a train from a corporation of yours, or sell shares"
            )
        return _("{corporation} ({player}): sell shares to pay for a train")
    if own:
        return _(
            "{corporation} ({player}): buy a train from a corporation of yours, or go bankrupt"
        )
    if previews.trains_in_reach(state):
        return _("{corporation} ({player}): make an offer for a train, or go bankrupt")
    after_a_sale = (rules.apply_unchecked(state, sale)[0] for sale in now.legal(actions.SellShares))
    if any(map(previews.trains_in_reach, after_a_sale)):
        return _("{corporation} ({player}): sell shares to offer for a train, or go bankrupt")
    return _("{corporation} ({player}): only bankruptcy is left")


def _forced_purchase(now: Situation) -> dict[str, Any]:
    """The corporation must buy a train and lacks the money (C80 to C82)."""
    state = now.state
    held = [c for c in state.corporations.values() if c.holdings[now.seat] and c.par]
    largest = emergency.largest_sales(state)
    held.sort(key=lambda corporation: corporation.id not in largest)
    return {
        "price": phases.cheapest_price(state),
        "treasury": state.operating.treasury,
        "cash": state.cash[now.seat],
        "shortfall": emergency.shortfall(state),
        "can_raise": previews.can_raise_the_money(state),
        "proceeds": sum(count * state.corporations[name].price for name, count in largest.items()),
        "sales": [(corporation.id, list(_sales(now, corporation))) for corporation in held],
        "bankruptcy": now.choice(actions.DeclareBankruptcy(), _("Declare bankruptcy")),
    }


def _sales(now: Situation, corporation: Corporation) -> Iterator[Choice]:
    """Up to one that covers the shortfall and says so."""
    for count, sale in enumerate(stock.sales(now, corporation), start=1):
        if not sale.refusal and count * corporation.price >= emergency.shortfall(now.state):
            yield sale._replace(notes=(_("covers the shortfall"), *sale.notes))
            return
        yield sale


def discard(now: Situation) -> Decision:
    name = now.state.discarding[0]
    prompt = now.prompt(
        _("{corporation} ({player}): discard a train"),
        _("{corporation} ({player}) must discard a train"),
        corporation=name,
    )
    context = {
        "corporation": now.state.corporations[name],
        "limit": PHASES[now.state.phase].train_limit,
        "discards": [
            now.choice(action, _("Discard a {train}").format(train=train_name(action.train)))
            for action in now.legal(actions.DiscardTrain)
        ],
    }
    return Decision(prompt, "discard", context, stage="holdings")
