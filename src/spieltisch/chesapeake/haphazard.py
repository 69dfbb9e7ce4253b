"""The `random` level."""

from spieltisch.chesapeake.actions import Bid
from spieltisch.chesapeake.state import Auction
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.bots import RandomBot
from spieltisch.core.values import Action
from spieltisch.core.view import View


class Haphazard(RandomBot):
    """Never raises its own highest bid.

    That would tie up each dollar as it comes in, and where no price drops (C12), nobody could ever
    buy the private on offer.
    """

    def choose(self, view: View) -> Action:
        assert isinstance(view, ChesapeakeView)
        bids = view.round.bids if isinstance(view.round, Auction) else ()
        leaders = {bid.private: bid.seat for bid in bids}
        return self._chance.choice(
            [
                action
                for action in view.legal_actions
                if not isinstance(action, Bid) or leaders.get(action.private) != view.seat
            ]
        )
