"""From the model's trades and purchases to actions."""

from spieltisch.chesapeake.actions import BuyShare, BuyTrain, SellShares, StartCorporation
from spieltisch.chesapeake.bots.model.economy import Economy, Purchase
from spieltisch.chesapeake.bots.model.shares import Trade
from spieltisch.chesapeake.bots.model.tables import NAMES
from spieltisch.chesapeake.state import BANK, DISCARDS
from spieltisch.core.values import Action


def trade_action(economy: Economy, trade: Trade) -> Action:
    firm = trade.firm
    if trade.sell:
        return SellShares(firm.name, trade.sell)
    if trade.par:
        return StartCorporation(firm.name, trade.par)
    from_ipo = firm.ipo and economy.share_cost(firm) == firm.par
    return BuyShare(firm.name, "ipo" if from_ipo else "pool")


def purchase_action(economy: Economy, purchase: Purchase) -> BuyTrain:
    train, price, seller, trade_in = purchase
    source = seller.name if seller else DISCARDS if train in economy.discards else BANK
    return BuyTrain(NAMES[train], price, source, None if trade_in is None else NAMES[trade_in])
