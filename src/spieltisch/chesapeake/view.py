"""What a seat may know, which in this game is everything."""

from functools import cached_property

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.components import Place
from spieltisch.chesapeake.rules import ending, sequence, shares
from spieltisch.chesapeake.state import Corporation, Offer, Options, Party, Round, State
from spieltisch.core.view import CommonFields, View


class ChesapeakeView(View, frozen=True, kw_only=True, dict=True):
    """The fields are described in docs/chesapeake.md."""

    options: Options
    cv_corporation: str
    round: Round
    phase: str
    bank: int
    cash: tuple[int, ...]
    worth: tuple[int, ...]
    certificates: tuple[int, ...]
    certificate_limit: int
    priority: int
    corporations: dict[str, Corporation]
    privates: dict[str, Party]
    new_trains: tuple[str, ...]
    discards: tuple[str, ...]
    tiles: dict[str, tuple[str, int]]
    stations: dict[str, tuple[Place, ...]]
    offer: Offer | None
    discarding: tuple[str, ...]
    bank_broken: bool
    market_topped: bool

    @cached_property
    def state(self) -> State:
        """The position, for this package's own screens and bots. It is not public."""
        return State(
            options=self.options,
            edition=sequence.edition_of(self.options),
            cv_corporation=self.cv_corporation,
            round=self.round,
            phase=self.phase,
            bank=self.bank,
            cash=self.cash,
            corporations=self.corporations.copy(),
            privates=self.privates.copy(),
            new_trains=self.new_trains,
            board=Board(self.tiles, self.stations),
            discards=self.discards,
            priority=self.priority,
            to_act=self.to_act,
            offer=self.offer,
            discarding=self.discarding,
            bank_broken=self.bank_broken,
            market_topped=self.market_topped,
        )


def view_of(state: State, common: CommonFields) -> ChesapeakeView:
    view = ChesapeakeView(
        **common,
        options=state.options,
        cv_corporation=state.cv_corporation,
        round=state.round,
        phase=state.phase,
        bank=state.bank,
        cash=state.cash,
        worth=ending.worth(state),
        certificates=tuple(shares.certificates(state, seat) for seat in range(len(state.cash))),
        certificate_limit=shares.certificate_limit(state),
        priority=state.priority,
        corporations=state.corporations.copy(),
        privates=state.privates.copy(),
        new_trains=state.new_trains,
        discards=state.discards,
        tiles=dict(state.board.tiles),
        stations=dict(state.board.stations),
        offer=state.offer,
        discarding=state.discarding,
        bank_broken=state.bank_broken,
        market_topped=state.market_topped,
    )
    vars(view)["state"] = state  # with all that its board has worked out
    return view
