"""`normal` values positions: tiles and stations by their runs, shares by a forecast."""

from spieltisch.chesapeake.actions import (
    BuyPrivate,
    LayTile,
    Pass,
    Pay,
    PlaceStation,
    Withhold,
)
from spieltisch.chesapeake.bots import auction
from spieltisch.chesapeake.bots.base import Legal, Player, SoFar, allowed, forced_trade
from spieltisch.chesapeake.bots.building.site import Site
from spieltisch.chesapeake.bots.building.stations import station_worth
from spieltisch.chesapeake.bots.building.track import Effort, best_lay, best_pair
from spieltisch.chesapeake.bots.emergency import way_out
from spieltisch.chesapeake.bots.foresight import appraised
from spieltisch.chesapeake.bots.model import shares, trains
from spieltisch.chesapeake.bots.model.economy import Economy
from spieltisch.chesapeake.bots.moves import purchase_action, trade_action
from spieltisch.chesapeake.bots.offers import would_accept
from spieltisch.chesapeake.bots.weights import STYLE
from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.rules import emergency, track
from spieltisch.chesapeake.state import Offer, State, StockRound
from spieltisch.core.values import Action


class Normal(Player):
    effort = Effort(lays_ahead=2, work=1200, side_effects=0)
    style = STYLE
    forecasts = 1

    def futures(self, state: State, count: int) -> range:
        """Not by the seed: a plan of several moves must hold even if each goes to a new bot."""
        first = 1 + 16 * list(state.corporations).index(state.cv_corporation)
        return range(first, first + count)

    def accepts(self, state: State, seat: int, offer: Offer) -> bool:
        return would_accept(state, seat, offer)

    def bid(self, state: State, seat: int, legal: Legal) -> Action:
        return auction.choose(state, seat, legal, self.chance(state))

    def trade(self, state: State, seat: int, legal: Legal, so_far: SoFar) -> Action:
        assert isinstance(state.round, StockRound)
        if state.round.bought and Pass() in legal:
            return Pass()
        economy = appraised(state, seat, self.futures(state, self.forecasts))
        economy.just_bought = so_far.bought
        return self.habitual_trade(state, seat, economy, legal)

    def habitual_trade(
        self, state: State, seat: int, economy: Economy, legal: Legal, may_start: bool = True
    ) -> Action:
        trade = shares.next_trade(economy, seat, may_start=may_start)
        if trade and allowed(state, action := trade_action(economy, trade)):
            return action
        return Pass() if Pass() in legal else forced_trade(state, seat, legal)

    def lay_track(self, state: State, legal: Legal) -> Action:
        lays = [action for action in legal if isinstance(action, LayTile)]
        free = [lay for lay in lays if lay.private in track.PAIRS]
        if free and (state.turn.power or _is_near(state, free)):
            return best_pair(state, free)
        if not state.turn.tile_laid and (private := self._private_with_power(state, legal)):
            return private
        lays = [lay for lay in lays if lay not in free]
        if not lays:
            return Pass()
        self.chance(state).shuffle(lays)  # among equals
        worth, lay = best_lay(Site(state, self.style), lays, self.effort)
        return lay if worth > 0 else Pass()

    def _private_with_power(self, state: State, legal: Legal) -> Action | None:
        """One that it would buy anyway is bought before the tile, if its hexes are of use."""
        if not any(isinstance(action, BuyPrivate) for action in legal):
            return None
        economy = Economy(state)
        deal = trains.private_to_buy(economy, economy.firm[state.turn.corporation])
        reach = state.board.reach(state.turn.corporation).hexes
        useful = deal and any(hex_id in reach for hex_id in PRIVATES[deal[0]].blocks)
        return BuyPrivate(*deal) if deal and useful and allowed(state, BuyPrivate(*deal)) else None

    def place_station(self, state: State, legal: Legal) -> Action:
        site, thorough = Site(state, self.style), bool(self.effort.side_effects)
        rated = [
            (station_worth(site, (action.hex, action.stop), thorough), action)
            for action in legal
            if isinstance(action, PlaceStation)
        ]
        worth, best = max(rated, key=lambda each: each[0])
        return best if worth > 0 else Pass()

    def declare(self, state: State, seat: int) -> Action:
        economy = Economy(state)
        firm = economy.firm[state.turn.corporation]
        return Withhold() if trains.withholds(economy, firm, state.turn.revenue) else Pay()

    def shop(self, state: State, seat: int, legal: Legal) -> Action:
        economy = Economy(state)
        firm = economy.firm[state.turn.corporation]
        wishes: list[Action] = []
        if deal := trains.private_to_buy(economy, firm):
            wishes.append(BuyPrivate(*deal))
        purchase = trains.next_purchase(economy, firm) if state.turn.step == "trains" else None
        if purchase:
            wishes.append(purchase_action(economy, purchase))
        for wish in wishes:
            if allowed(state, wish):
                return wish
        return way_out(state, legal) if emergency.must_buy(state) else Pass()


def _is_near(state: State, lays: list[LayTile]) -> bool:
    reach = state.board.reach(state.turn.corporation).hexes
    return any(lay.hex in reach for lay in lays)
