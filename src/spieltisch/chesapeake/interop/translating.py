"""From a move of the site to the engine's action, checking the ids that it names."""

from spieltisch.chesapeake import actions, rules
from spieltisch.chesapeake.interop import site
from spieltisch.chesapeake.interop.ledger import Ledger, kind_of, presidency
from spieltisch.chesapeake.interop.mismatches import Mismatch, mismatch
from spieltisch.chesapeake.routing import revenue, route_from_legs
from spieltisch.chesapeake.rules import shares
from spieltisch.chesapeake.rules.transition import added
from spieltisch.chesapeake.state import BANK, SHARE, Auction, State
from spieltisch.core.refusals import IllegalAction
from spieltisch.core.values import Action, EndGame


def action_for(move: site.SiteAction, state: State, ledger: Ledger) -> Action:
    """Raises `IllegalAction` for a move that no action stands for."""
    match move:
        case site.Pass():
            return actions.Pass()
        case site.BuyShares():
            return _buy_share(move, state, ledger)
        case site.LayTile():
            return _lay_tile(move, state, ledger)
        case site.RunRoutes():
            return _run(move, state, ledger)
        case site.Dividend():
            return actions.Pay() if move.kind == "payout" else actions.Withhold()
        case site.BuyTrain():
            return _buy_train(move, state, ledger)
        case site.SellShares():
            return _sell_shares(move, state, ledger)
        case site.PlaceToken():
            return _place_station(move, state, ledger)
        case site.Bid():
            return _bid(move, state)
        case site.Par():
            return _par(move, state)
        case site.BuyCompany():
            return actions.BuyPrivate(move.company, move.price)
        case site.DiscardTrain():
            return _discard(move, state, ledger)
        case site.Bankrupt():
            return actions.DeclareBankruptcy()
    return EndGame()


def _check(state: State, action: Action) -> None:
    """A fault that the rules see says more than a fault in the ids, so it is raised first."""
    if refused := rules.refusal(state, action, imported=True):
        raise IllegalAction(refused)


def _private(move: site.SiteAction) -> str | None:
    return str(move.entity) if move.entity_type == "company" else None


def _bid(move: site.Bid, state: State) -> Action:
    now = state.round
    on_offer = isinstance(now, Auction) and not now.contest and move.company in now.unsold[:1]
    return (actions.BuyPrivate if on_offer else actions.Bid)(move.company, move.price)


def _par(move: site.Par, state: State) -> Action:
    kind = actions.SetPar if isinstance(state.round, Auction) else actions.StartCorporation
    for par, (row, column) in state.edition.market.pars.items():
        if move.share_price == f"{par},{row},{column}":
            return kind(move.corporation, par)
    raise mismatch("C22", Mismatch.NOT_A_PAR_CELL, move.share_price)


def _buy_share(move: site.BuyShares, state: State, ledger: Ledger) -> Action:
    if len(move.shares) != 1 or move.percent not in (None, SHARE) or move.share_price is not None:
        raise mismatch("C23", Mismatch.ONE_SHARE)
    (certificate,) = move.shares
    name, holder = certificate.rpartition("_")[0], ledger.holder(certificate)
    if holder not in ("ipo", "pool") or certificate == presidency(name):
        raise mismatch("C23", Mismatch.NOT_FOR_SALE, certificate)
    action = actions.BuyShare(name, "ipo" if holder == "ipo" else "pool")
    removes = len(state.cash) == 2 and state.to_act != state.corporations[name].president
    if removes and ledger.certificates[name]["pool"][1:][-1:] == [certificate]:
        _check(state, action)
        raise mismatch("C39", Mismatch.LEAVES_THE_GAME, certificate)
    return action


def _sell_shares(move: site.SellShares, state: State, ledger: Ledger) -> Action:
    name, seat = move.shares[0].rpartition("_")[0] if move.shares else "", state.to_act or 0
    held = ledger.certificates[name][seat] if name in ledger.certificates else []
    if not move.shares or len(set(move.shares).intersection(held)) != len(move.shares):
        raise mismatch("C29", Mismatch.NOT_HELD, move.shares)
    listed, with_presidency = ledger.shares_in(name, move.shares), presidency(name) in move.shares
    count, rest = (listed, 0) if move.percent is None else divmod(move.percent, SHARE)
    if rest or count > listed or (count < listed and not with_presidency):
        raise mismatch("C29", Mismatch.WRONG_PERCENT, move.percent)
    action, corporation = actions.SellShares(name, count), state.corporations[name]
    if with_presidency:
        _check(state, action)
        holdings = added(corporation.holdings, seat, -count * SHARE)
        if shares.president_with(corporation, holdings) == seat:
            raise mismatch("C36", Mismatch.STAYS_PRESIDENT)
    return action


def _lay_tile(move: site.LayTile, state: State, ledger: Ledger) -> Action:
    action = actions.LayTile(move.hex, kind_of(move.tile), move.rotation, _private(move))
    if not ledger.is_free(move.tile):
        _check(state, action)
        raise mismatch("C48", Mismatch.COPY_NOT_FREE, move.tile)
    return action


def _place_station(move: site.PlaceToken, state: State, ledger: Ledger) -> Action:
    copy, _, stop = move.city.rpartition("-")
    for hex_id in state.board.faces:
        if ledger.copies.get(hex_id, f"{hex_id}-0") == copy and stop in ("0", "1"):
            return actions.PlaceStation(hex_id, int(stop), _private(move))
    raise mismatch("C61", Mismatch.NO_SUCH_CITY, move.city)


def _run(move: site.RunRoutes, state: State, ledger: Ledger) -> Action:
    owned = ledger.trains[str(move.entity)]
    idle, routes = owned.copy(), []
    for recorded in move.routes:
        if recorded.train not in idle:
            twice = recorded.train in owned
            reason = Mismatch.TRAIN_RUNS_TWICE if twice else Mismatch.TRAIN_NOT_OWNED
            raise mismatch("C66", reason, recorded.train)
        idle.remove(recorded.train)
        routes.append(route_from_legs(state.board, kind_of(recorded.train), recorded.connections))
    action = actions.Run(tuple(routes))
    misstated = any(
        recorded.revenue not in (None, revenue(state.board, state.phase, route))
        for recorded, route in zip(move.routes, routes, strict=True)
    )
    if misstated or move.extra_revenue or move.subsidy:
        _check(state, action)
        raise mismatch("C67", Mismatch.WRONG_REVENUE)
    return action


def _buy_train(move: site.BuyTrain, state: State, ledger: Ledger) -> Action:
    owner, trade_in = ledger.owner(move.train), move.exchange and kind_of(move.exchange)
    action = actions.BuyTrain(kind_of(move.train), move.price, owner or BANK, trade_in)
    if owner is None:
        _check(state, action)
        raise mismatch("C71", Mismatch.TRAIN_NOT_FOR_SALE, move.train)
    if move.exchange is not None and ledger.owner(move.exchange) != move.entity:
        raise mismatch("C74", Mismatch.TRAIN_NOT_OWNED, move.exchange)
    return action


def _discard(move: site.DiscardTrain, state: State, ledger: Ledger) -> Action:
    action = actions.DiscardTrain(str(move.entity), kind_of(move.train))
    if ledger.owner(move.train) != move.entity:
        _check(state, action)
        raise mismatch("C76", Mismatch.TRAIN_NOT_OWNED, move.train)
    return action
