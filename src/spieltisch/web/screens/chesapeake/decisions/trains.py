"""Buying trains, by choice or by force, and discarding them."""

from typing import Any

from spieltisch.chesapeake.actions import (
    BuyTrain,
    DiscardTrain,
    Pass,
)
from spieltisch.chesapeake.components import PHASES
from spieltisch.chesapeake.rules import emergency, trains
from spieltisch.chesapeake.state import DISCARDS
from spieltisch.chesapeake.wording.names import money, train_name
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake.decisions import forced_purchase, offers
from spieltisch.web.screens.chesapeake.situation import Choice, Decision, Situation


def decide(now: Situation) -> Decision:
    state, watching = now.state, _("{corporation} ({player}) is buying trains")
    if not now.deciding:
        return Decision(now.prompt(watching, watching), "turn")
    wares = sorted(offers.trains_for_sale(now), key=lambda ware: bool(ware.refusal))
    context: dict[str, Any] = {
        "bank": [_purchase(now, a) for a in trains.bank_trains(state) + trains.trade_ins(state)],
        "own": [ware for ware in wares if ware.is_own],
        "others": [ware for ware in wares if not ware.is_own],
    }
    if not emergency.must_buy(state):
        asking = _("{corporation} ({player}): buy a train, or pass")
    elif emergency.shortfall(state) <= 0:
        asking = _("{corporation} ({player}): you must buy a train")
    else:
        prompt = now.prompt(forced_purchase.asking(now), watching)
        return Decision(prompt, "forced_purchase", context | forced_purchase.context(now))
    leave = now.choice(Pass(), _("Done") if state.operating.trains else _("Buy no train"))
    return Decision(now.prompt(asking, watching), "trains", context | {"leave": leave})


def _purchase(now: Situation, action: BuyTrain) -> Choice:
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
            for action in now.legal(DiscardTrain)
        ],
    }
    return Decision(prompt, "discard", context)
