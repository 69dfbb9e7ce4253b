"""Writing a game as a file that 18xx.games loads."""

from itertools import pairwise
from typing import Any

import msgspec

from spieltisch.chesapeake import actions
from spieltisch.chesapeake.components import POOL_LIMIT
from spieltisch.chesapeake.events import PrivateDiscounted, SharesSold
from spieltisch.chesapeake.interop import site
from spieltisch.chesapeake.interop.ledger import Ledger, kind_of, presidency
from spieltisch.chesapeake.routing import revenue
from spieltisch.chesapeake.rules.auction import FIRST_PRIVATE
from spieltisch.chesapeake.snapshot import active
from spieltisch.chesapeake.state import BANK, SHARE, Auction, GameOver, OperatingRound, State
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match, Step
from spieltisch.core.refusals import RecordError
from spieltisch.core.values import Action, phrase

Actor = tuple[site.Entity, site.EntityType]

_ENDINGS = {
    "bank": "bank",
    "bankruptcy": "bankrupt",
    "market": "stock_market",
    "stopped": "manually_ended",
}


def export(match: Match) -> dict[str, Any]:
    """Raises `RecordError` for a game that the site would play differently."""
    if match.setup is None:
        raise RecordError(_("A sampled match has no record, so it cannot be saved."))
    ledger = Ledger(match.steps[0].state)
    moves: list[dict[str, Any]] = []
    for number, (before, step) in enumerate(pairwise(match.steps), start=1):
        assert step.action is not None
        if option := _option_needed(step):
            message = _(
                "Action {id} ({action}) needs the option {option} to be off, "
                "and on 18xx.games it is always on."
            )
            action = phrase(step.action, match.players)
            raise RecordError(message.format(id=number, action=action, option=option), number)
        if step.state.offer or isinstance(step.action, actions.Decline):
            continue  # the site records only a purchase that came about
        move = _move_for(step.action, before.state, ledger)
        ledger.follow(move, step.events)
        moves.append({**msgspec.to_builtins(move), "id": len(moves) + 1})
    return {**_heading(match), "actions": moves}


def _option_needed(step: Step) -> str | None:
    for event in step.events:
        if isinstance(event, PrivateDiscounted) and event.private != FIRST_PRIVATE:
            return "discount_first_private_only"
        if (
            isinstance(event, SharesSold)
            and step.state.corporations[event.corporation].pool > POOL_LIMIT
        ):
            return "pool_limit_in_emergency"
    return None


def _heading(match: Match) -> dict[str, Any]:
    state: State = match.state
    seed, seats = site.seed_for(state.cv_corporation), len(match.players)
    heading = {
        "id": f"hs_spieltisch_{seed}",
        "title": state.edition.title,
        "description": "",
        "mode": "hotseat",
        "user": {"id": 0, "name": "You"},
        "players": [{"id": seat + 1, "name": name} for seat, name in enumerate(match.players)],
        "min_players": seats,
        "max_players": seats,
        "settings": {"seed": seed, "optional_rules": []},
        "status": "active",
        "acting": [] if state.to_act is None else [state.to_act + 1],
        "result": {},
    }
    if isinstance(state.round, GameOver):
        heading["status"] = "finished"
        heading["result"] = {str(seat + 1): worth for seat, worth in enumerate(match.scores)}
        heading["game_end_reason"] = _ENDINGS[state.round.reason]
    return heading


def _actor(action: Action, state: State) -> Actor:
    acting = state.to_act if isinstance(action, actions.SellShares) else active(state)
    if isinstance(acting, int):
        return acting + 1, "player"
    if isinstance(action, actions.DiscardTrain):
        return action.corporation, "corporation"
    if isinstance(action, actions.LayTile) and action.private:
        return action.private, "company"
    ends_power = isinstance(action, actions.Pass | actions.PlaceStation)
    if ends_power and isinstance(state.round, OperatingRound) and state.turn.power:
        return state.turn.power, "company"
    return str(acting), "corporation"


def _move_for(action: Action, state: State, ledger: Ledger) -> site.SiteAction:
    """Among equal pieces it names the oldest, as the site does."""
    who = _actor(action, state)
    if isinstance(action, actions.Accept) and (offer := state.offer):
        action = actions.BuyPrivate(offer.item, offer.price)
        if offer.kind == "train":
            action = actions.BuyTrain(offer.item, offer.price, str(offer.seller))
    match action:
        case actions.Pass():
            return site.Pass(*who)
        case actions.Bid() | actions.BuyPrivate():
            kind = site.Bid if isinstance(state.round, Auction) else site.BuyCompany
            return kind(*who, action.private, action.price)
        case actions.SetPar() | actions.StartCorporation():
            row, column = state.edition.market.pars[action.par]
            return site.Par(*who, action.corporation, f"{action.par},{row},{column}")
        case actions.BuyShare():
            return site.BuyShares(
                *who, ledger.certificates[action.corporation][action.source][:1], SHARE
            )
        case actions.SellShares():
            return site.SellShares(*who, _sold(action, state, ledger), action.count * SHARE)
        case actions.LayTile():
            return site.LayTile(*who, action.hex, ledger.free_copy(action.tile), action.rotation)
        case actions.PlaceStation():
            city = f"{ledger.copies.get(action.hex, f'{action.hex}-0')}-{action.stop}"
            slot = len(state.board.holders.get((action.hex, action.stop), ()))
            return site.PlaceToken(*who, city, slot, state.turn.corporation)
        case actions.Run():
            return site.RunRoutes(*who, _routes(action, state, ledger))
        case actions.Pay():
            return site.Dividend(*who, "payout")
        case actions.Withhold():
            return site.Dividend(*who, "withhold")
        case actions.BuyTrain():
            return _buy_train(who, action, ledger)
        case actions.DiscardTrain():
            return site.DiscardTrain(*who, _oldest(ledger.trains[action.corporation], action.train))
        case actions.DeclareBankruptcy():
            return site.Bankrupt(*who)
    return site.EndGame(*who)


def _sold(sale: actions.SellShares, state: State, ledger: Ledger) -> list[str]:
    """A sale that breaks into the president's certificate lists everything, with that last."""
    president = presidency(sale.corporation)
    held = ledger.certificates[sale.corporation][state.to_act or 0]
    shares = [certificate for certificate in held if certificate != president]
    return shares[: sale.count] if sale.count <= len(shares) else [*shares, president]


def _oldest(trains: list[str], kind: str) -> str:
    return next(train for train in trains if kind_of(train) == kind)


def _routes(run: actions.Run, state: State, ledger: Ledger) -> list[site.Route]:
    idle, routes = ledger.trains[state.turn.corporation].copy(), []
    for route in run.routes:
        idle.remove(train := _oldest(idle, route.train))
        hexes = [hex_id for hex_id, _stop in route.stops]
        routes.append(
            site.Route(
                train,
                connections=[list(leg) for leg in route.legs],
                hexes=hexes,
                nodes=[f"{hex_id}-{stop}" for hex_id, stop in route.stops],
                revenue=revenue(state.board, state.phase, route),
                revenue_str="-".join(hexes),
            )
        )
    return routes


def _buy_train(who: Actor, action: actions.BuyTrain, ledger: Ledger) -> site.BuyTrain:
    if action.source == BANK:
        train = ledger.new_train(action.train)
    else:
        train = _oldest(ledger.trains[action.source], action.train)
    exchange = action.trade_in and _oldest(ledger.trains[str(who[0])], action.trade_in)
    return site.BuyTrain(*who, train, action.price, action.train, exchange)
