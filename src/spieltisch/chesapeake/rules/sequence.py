"""Set-up, and how rounds and turns follow each other (C1 to C3, C33, C41, C42, C84, C91)."""

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.components import (
    BASE_GAME,
    CHARTERS,
    OFF_THE_RAILS,
    PHASES,
    PRIVATES,
    STARTS,
    Edition,
)
from spieltisch.chesapeake.events import (
    AuctionStarted,
    OperatingRoundStarted,
    StockRoundStarted,
    TurnStarted,
)
from spieltisch.chesapeake.rules import ending, market, phases, privates, stations
from spieltisch.chesapeake.rules.transition import Transition
from spieltisch.chesapeake.state import (
    BANK,
    Auction,
    Corporation,
    OperatingRound,
    Options,
    State,
    StockRound,
    Turn,
)


def edition_of(options: Options) -> Edition:
    return OFF_THE_RAILS if options.off_the_rails else BASE_GAME


def set_up(seats: int, options: Options, cv_corporation: str) -> Transition:
    edition, nothing = edition_of(options), (0,) * seats
    t = Transition(
        State(
            options=options,
            edition=edition,
            cv_corporation=cv_corporation,
            round=Auction(seat=0, unsold=tuple(PRIVATES)),
            phase=next(iter(PHASES)),
            bank=edition.bank,
            cash=nothing,
            corporations={
                name: Corporation(
                    name, nothing, 30 if seats == 2 and name != cv_corporation else 20
                )
                for name in CHARTERS  # C37
            },
            privates={},
            new_trains=tuple(t.id for t in edition.trains for _ in range(t.count or 1)),
            board=Board(),
        )
    )
    t.emit(AuctionStarted(cv_corporation))
    for seat in range(seats):
        t.pay(BANK, seat, STARTS[seats].cash, "starting_cash")
    return t


def begin_stock_round(t: Transition, number: int) -> None:
    state = t.state
    t.update(round=StockRound(number, state.priority, sold=((),) * len(state.cash)))
    t.emit(StockRoundStarted(number, state.priority))


def end_stock_round(t: Transition, number: int) -> None:
    corporations = t.state.corporations.values()
    for name in market.in_order(c for c in corporations if c.floated and not c.ipo + c.pool):
        market.move(t, name, "sold_out")  # C33, C40
    if t.state.market_topped:
        ending.end(t, "market")
    else:
        _begin_operating_round(t, number, 1, set_length(t.state))


def set_length(state: State) -> int:
    """Of a set of operating rounds that began now."""
    return PHASES[state.phase].operating_rounds


def _begin_operating_round(t: Transition, of_set: int, number: int, length: int) -> None:
    t.emit(OperatingRoundStarted(of_set, number, length))
    privates.pay_income(t)
    order = market.in_order(c for c in t.state.corporations.values() if c.floated)
    _go_on(t, of_set, number, length, order)


def next_turn(t: Transition) -> None:
    now = t.state.round
    assert isinstance(now, OperatingRound)
    _go_on(t, now.set, now.number, now.length, now.waiting)


def _go_on(t: Transition, of_set: int, number: int, length: int, waiting: tuple[str, ...]) -> None:
    """To the next turn of that operating round, or to what follows it."""
    if waiting:
        t.update(round=OperatingRound(of_set, number, length, Turn(waiting[0]), waiting[1:]))
        t.emit(TurnStarted(waiting[0], t.state.operating.seat))
        stations.place_home(t)
    elif t.state.market_topped:
        ending.end(t, "market")
    elif number < length:
        _begin_operating_round(t, of_set, number + 1, length)
    elif t.state.bank_broken:
        ending.end(t, "bank")
    else:
        phases.export_train(t)
        begin_stock_round(t, of_set + 1)
