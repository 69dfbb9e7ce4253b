"""A position as numbers.

`tabulate` copies the facts of many positions into whole numbers, which is also how examples are
stored. `features` works the nets' inputs out of these, for all positions at once.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.board.grid import STOP_NODE
from spieltisch.chesapeake.components import (
    BASE_GAME,
    CHARTERS,
    HEXES,
    OFF_THE_RAILS,
    PHASES,
    POOL_LIMIT,
    PRIVATES,
    STARTS,
    Cell,
)
from spieltisch.chesapeake.judge.earnings import Earnings, Fleet, earnings
from spieltisch.chesapeake.rules.market import destination
from spieltisch.chesapeake.state import SHARE, OperatingRound, State, StockRound

Array = NDArray[Any]
SEATS = max(STARTS)
NAMES = tuple(CHARTERS)
TRAINS = tuple(BASE_GAME.train)
RUSTING = tuple(train.id for train in BASE_GAME.trains if train.rusts_in_phase)
_EDITIONS = (BASE_GAME, OFF_THE_RAILS)
_PHASE = {phase: number for number, phase in enumerate(PHASES)}

_GAME = [
    "seats",
    "off_the_rails",
    "pool_limit",
    "phase",
    "trading",
    "set",
    "rounds_in_set",
    "bank",
    "broken",
    "topped",
    "priority",
    "mover",
    "limit",
    "next_train",
    "next_price",
    "next_left",
    "to_4",
    "to_5",
    "to_6",
    "cheapest",
    "discards",
]
_CORPORATION = [
    "price",
    "par",
    "treasury",
    "ipo",
    "pool",
    "floated",
    "president",
    "size",
    "place",
    "rise",
    "rise_3",
    "rise_6",
    "drop",
    "counts",
    "run",
    "run_more",
    "run_left",
    "run_kept",
]
_PER_CORPORATION = len(_CORPORATION) + len(TRAINS) + SEATS


def _places() -> dict[int, int]:
    """By stop node, a number for each city's hex and each off-board area."""
    numbers: dict[str, int] = {}
    return {
        node: numbers.setdefault(stop.area or hex_id, len(numbers))
        for (hex_id, number), node in STOP_NODE.items()
        if (stop := HEXES[hex_id].stops[number]).kind != "town"
    }


_PLACE = _places()
_PLACES = len(set(_PLACE.values()))
_HUBS = tuple(printed.id for printed in HEXES.values() if printed.label)
_SAMPLE_FLEETS = (*[(train,) for train in TRAINS], ("2", "2"), ("4", "4"))
_NEARNESS = (12, 9, 6, 4, 3, *[2] * len(STOP_NODE))
"""By the number of legs from a station."""
_PER_NETWORK = len(_SAMPLE_FLEETS) + 4 + _PLACES


class Table(NamedTuple):
    """A row for each position."""

    facts: Array
    boards: Array


def tabulate(states: Sequence[State]) -> Table:
    """For positions in a stock or an operating round."""
    facts, boards, last = [], [], None
    for state in states:
        if last != (id(state.board), state.phase):
            last = id(state.board), state.phase
            networks, row = _board(state.board, state.phase)
        facts.append(_facts(state, networks))
        boards.append(row)
    return Table(np.array(facts, np.int32), np.array(boards))


@lru_cache(maxsize=256)
def _board(board: Board, phase: str) -> tuple[list[Earnings], Array]:
    networks = [earnings(board, name, phase) for name in NAMES]
    row = []
    for name, found in zip(NAMES, networks, strict=True):
        costs = CHARTERS[name].station_costs[max(1, len(board.stations_of(name))) :]
        row += _network(found)
        row += (len(costs), bool(board.stations_of(name)))
    color = PHASES[phase].offboard_color
    for hub in _HUBS:
        stops = board.faces[hub].stops
        row += (stops[0].value(color), sum([board.free_slots((hub, n)) for n in range(len(stops))]))
    return networks, np.array([*row, len(board.tiles)], np.int16)


@lru_cache(maxsize=256)
def _network(found: Earnings) -> list[int]:
    network, nearness = found.network, [0] * _PLACES
    for stop, distance in reversed(network.distance.items()):
        if stop in _PLACE:
            nearness[_PLACE[stop]] = _NEARNESS[distance]
    runs = [found.of(fleet) for fleet in _SAMPLE_FLEETS]
    exits = sum([len(network.board.links[station]) for station in network.stations])
    return [*runs, *nearness, len(network.value), exits]


@cache
def _cell(off_the_rails: bool, cell: Cell | None) -> tuple[int, ...]:
    if cell is None:
        return 0, 0, 0, 0, 1
    market = _EDITIONS[off_the_rails].market
    price = market.price(cell)
    rises = [market.price(destination(market, cell, "paid", times)) - price for times in (1, 3, 6)]
    drop = price - market.price(destination(market, cell, "sale"))
    return *rises, drop, market.zone(cell) is None


@cache
def _stack(off_the_rails: bool, stack: tuple[str, ...]) -> tuple[int, ...]:
    first = stack[0]
    ahead = [stack.index(train) + 1 if train in stack else 0 for train in ("4", "5", "6")]
    price = _EDITIONS[off_the_rails].train[first].price
    return TRAINS.index(first), price, stack.count(first), *ahead


@cache
def _fleets(trains: Fleet, next_train: str, phase: str) -> tuple[tuple[Fleet, ...], list[int]]:
    """With the next train; after the next rusting; those that never rust. And the counts."""
    doomed = RUSTING[max(0, _PHASE[phase] - 1) :][:1] if phase < "6" else RUSTING[-1:]
    more = (*trains, next_train)[-PHASES[phase].train_limit :]
    left = tuple(train for train in trains if train not in doomed)
    kept = tuple(train for train in trains if train not in RUSTING)
    return (trains, more, left, kept), [trains.count(train) for train in TRAINS]


def _facts(state: State, networks: Sequence[Earnings]) -> list[int]:
    now, seats, edition = state.round, len(state.cash), state.options.off_the_rails
    if isinstance(now, OperatingRound):
        order = (now.turn.corporation, *now.waiting)
        when = False, now.set, now.length - now.number
    else:
        assert isinstance(now, StockRound)
        order, when = (), (True, now.number, PHASES[state.phase].operating_rounds)
    stack, absent = _stack(edition, state.new_trains), (0,) * (SEATS - seats)
    row = [
        *(seats, edition, state.options.pool_limit_in_emergency, _PHASE[state.phase], *when),
        *(state.bank, state.bank_broken, state.market_topped, state.priority),
        now.seat if isinstance(now, StockRound) else state.priority,
        STARTS[seats].certificate_limit,
        *stack,
        min(stack[1], state.edition.train[state.discards[0]].price) if state.discards else stack[1],
        len(state.discards),
    ]
    for c, found in zip(state.corporations.values(), networks, strict=True):
        fleets, counts = _fleets(c.trains, state.new_trains[0], state.phase)
        president = -1 if c.president is None else c.president
        place = order.index(c.id) + 1 if c.id in order else 0
        row += (c.price, c.par, c.treasury, c.ipo, c.pool, c.floated, president)
        row += (c.president_percent, place, *_cell(edition, c.cell))
        row += [found.of(fleet) for fleet in fleets]
        row += (*counts, *c.holdings, *absent)
    row += (*state.cash, *absent)
    for private in PRIVATES:
        owner = state.privates.get(private, -1)
        row.append(owner if isinstance(owner, int) else SEATS + NAMES.index(owner))
    return row


def by_name(state: State) -> dict[str, Array]:
    """What `tabulate` says of one position. The rich encoding has released some of these."""
    facts, board = (rows[0] for rows in tabulate([state]))
    corporations = facts[len(_GAME) :][: len(NAMES) * _PER_CORPORATION].reshape(len(NAMES), -1)
    networks = board[: len(NAMES) * _PER_NETWORK].reshape(len(NAMES), -1)
    return {
        **dict(zip(_GAME, facts, strict=False)),
        **dict(zip(_CORPORATION, corporations.T, strict=False)),
        "single_runs": networks[:, : len(TRAINS)],
        "nearness": networks[:, len(_SAMPLE_FLEETS) :][:, :_PLACES],
        **dict(zip(("stops", "exits", "markers"), networks.T[-4:], strict=False)),
    }


class Features(NamedTuple):
    """By position; then by seat, by corporation, or by both."""

    game: Any
    corporations: Any
    seats: Any
    seated: Any
    """1 for the seats that are taken."""
    shares: Any
    presides: Any
    exposed: Any
    """1 where a president could hand the corporation to that seat."""
    worth: Any
    guesses: Any
    """By corporation, a rule of thumb for each forecast. The nets learn what to add to it."""
    rounds: Any
    """The same for the operating rounds that are still to begin."""


class _Columns:
    def __init__(self, names: Sequence[str], values: Array) -> None:
        self.__dict__.update(zip(names, np.moveaxis(values, -1, 0), strict=False))

    def __getattr__(self, name: str) -> Array:
        raise AttributeError(name)


_SEAT = np.arange(SEATS, dtype=np.float32)
_FACE_VALUES = np.array([private.face_value for private in PRIVATES.values()], np.float32)
_INCOMES = np.array([private.income for private in PRIVATES.values()], np.float32)
_NETWORK_SCALE = np.array(
    [100, 150, 200, 250, 300, 400, 150, 300, *[12] * _PLACES, 15, 6, 2, 1], np.float32
)
_HUB_SCALE = np.array([*[80, 2] * len(_HUBS), 40], np.float32)


def features(table: Table) -> Features:
    facts, boards = table.facts.astype(np.float32), table.boards.astype(np.float32)
    count, first_seat = len(facts), len(_GAME) + len(NAMES) * _PER_CORPORATION
    g = _Columns(_GAME, facts[:, None, : len(_GAME)])
    block = facts[:, len(_GAME) : first_seat].reshape(count, len(NAMES), -1)
    c = _Columns(_CORPORATION, block)
    trains = block[..., len(_CORPORATION) : -SEATS]
    shares = np.ascontiguousarray(block[..., -SEATS:].swapaxes(1, 2)) / SHARE
    cash, owners = facts[:, first_seat : first_seat + SEATS], facts[:, None, first_seat + SEATS :]
    networks = boards[:, : len(NAMES) * _PER_NETWORK].reshape(count, len(NAMES), -1)

    seated = (g.seats > _SEAT).astype(np.float32)
    presides = (c.president[:, None] == _SEAT[:, None]).astype(np.float32)
    privates = (owners == _SEAT[:, None]).astype(np.float32)
    owned = (owners == SEATS + np.arange(len(NAMES))[:, None]).astype(np.float32)
    turn = (_SEAT - g.mover) % g.seats

    def of_president(by_seat: Array) -> Array:
        found: Array = (by_seat[:, None] @ presides)[:, 0]
        return found

    def summed(holdings: Array, by_corporation: Array) -> Array:
        found: Array = (holdings @ by_corporation[..., None])[..., 0]
        return found

    def above_mean(by_seat: Array) -> Array:
        found: Array = by_seat - (by_seat * seated).sum(1, keepdims=True) / g.seats
        return found

    size, room_in_pool = c.size / SHARE, (POOL_LIMIT - c.pool) / SHARE
    minor = shares * (1 - presides)
    held, second = (shares * presides).sum(1), minor.max(1)
    dumpable = (second >= size) & (held - second < room_in_pool)
    exposed = ((minor == second[:, None]) & dumpable[:, None]).astype(np.float32)
    too_late = exposed * (turn[..., None] > of_president(turn)[:, None])
    spare = minor + presides * (held - np.maximum(size, second))[:, None]
    means = cash + summed(spare, c.price)
    worth = cash + summed(shares, c.price) + privates @ _FACE_VALUES
    certificates = summed(shares - presides * (size - 1)[:, None], c.counts) + privates.sum(2)
    room = g.limit - certificates

    fleet, lasting = trains.sum(2), trains[..., len(RUSTING) :].sum(2)
    trainless, mortal = c.floated * (fleet == 0), c.floated * (lasting == 0)
    missing = np.maximum(g.cheapest - c.treasury, 0)
    permanent_price = np.maximum(g.next_price, BASE_GAME.train["5"].price)
    unfunded = mortal * np.maximum(permanent_price - c.treasury, 0)
    treasuries, firms = summed(presides, c.treasury), summed(presides, c.floated)
    owed = summed(presides, trainless * missing)
    runs = g.rounds_in_set + (c.place > 0)
    to_rust = np.where(trains[..., 1], g.to_6, (trains[..., 0] > 0) * g.to_4)
    to_rust = np.where(trains[..., 2], g.to_6 + 1, to_rust) * (lasting == 0)
    next_turn = np.where(c.place > 0, c.place, 1000 - c.price)
    ahead = (next_turn[:, None] < next_turn[..., None]) * c.floated[:, None] * c.floated[..., None]

    drain = (c.run * (1 - c.ipo / 100)).sum(1, keepdims=True) + 100
    left_in_bank = g.bank - (c.run * (1 - c.ipo / 100) * runs).sum(1, keepdims=True)
    sets = np.where(g.phase < 3, 3.5 - g.phase / 2, np.clip(left_in_bank / drain / 3 + 0.5, 0, 2))
    rounds = g.rounds_in_set + 3 * sets * (1 - np.maximum(g.broken, g.topped))
    later = rounds - g.rounds_in_set
    each = np.where(fleet > 0, c.run, c.run_more) * (c.par > 0) / SHARE
    paying = np.maximum(runs - (fleet == 0), 0)
    rise = c.rise_3 / 3
    guesses = [each * paying, rise * paying, each * (paying + later), rise * (paying + later)]
    guesses += [trainless * missing] * 2
    income = summed(shares, c.run) / SHARE + privates @ _INCOMES

    game = _joined(
        _one_hot(g.seats - min(STARTS), len(STARTS)),
        _one_hot(g.phase, len(PHASES)),
        _one_hot(g.next_train, len(TRAINS)),
        _one_hot(g.rounds_in_set, 4),
        boards[:, None, len(NAMES) * _PER_NETWORK :] / _HUB_SCALE,
        _stacked(
            *(g.off_the_rails, g.pool_limit, g.trading, np.minimum(g.set, 10) / 5, g.broken),
            *(g.topped, np.maximum(g.bank, 0) / 5000, np.tanh(left_in_bank / 1000), later / 6),
            *(np.tanh((left_in_bank - 3 * drain) / 1500), drain / 1500, g.next_left / 4),
            *(g.next_left == 1, g.to_4 / 8, g.to_5 / 10, g.to_6 / 12, g.cheapest / 600),
            g.discards > 0,
            cash.sum(1, keepdims=True) / 3000,
            worth.sum(1, keepdims=True) / 10_000,
            (c.floated * (missing == 0)).sum(1, keepdims=True) / 3,
            trainless.sum(1, keepdims=True) / 2,
            (c.par == 0).sum(1, keepdims=True) / 4,
            (c.place > 0).sum(1, keepdims=True) / 5,
        ),
    )[:, 0]
    corporations = _joined(
        np.broadcast_to(np.eye(len(NAMES), dtype=np.float32), (count, len(NAMES), len(NAMES))),
        networks / _NETWORK_SCALE,
        trains,
        owned[..., 1:4],
        _stacked(
            *(c.price / 100, c.par / 100, c.treasury / 400, c.ipo / 50, c.pool / 30, c.floated),
            *(c.par > 0, c.place > 0, c.place == 1, c.place / 4, c.rise / 15, c.rise_3 / 50),
            *(c.rise_6 / 100, c.drop / 15, c.counts, c.run / 200, c.run_left / 200),
            *((c.run_more - c.run) / 150, c.run_kept / 300, c.run > 0, runs / 2, trainless),
            *(mortal, missing == 0, c.floated * missing / 400, trainless * missing / 400),
            *(unfunded / 400, c.treasury >= 700 + 100 * g.off_the_rails, held / 4, second / 2),
            *(np.minimum(c.treasury, 100) / 100, dumpable, too_late.max(1), owned @ _INCOMES / 20),
            (c.ipo + c.pool == 0) * c.floated,
            c.floated * (missing > 0) * (missing <= c.run),
            np.minimum(of_president(cash), 1500) / 500,
            np.tanh(of_president(means - owed) / 500),
            (of_president(treasuries) - c.treasury) / 400,
            of_president(firms) - c.floated,
            (of_president(summed(presides, fleet)) - fleet) / 2,
            of_president(summed(presides, lasting)) - lasting,
            *((to_rust > 0) * 3 / (to_rust + 2), ahead.sum(2) / 4),
            summed(ahead, c.treasury) / 1000,
        ),
    )
    seats = _joined(
        privates,
        _stacked(
            *(cash / 1500, np.minimum(cash, 600) / 400, np.minimum(cash, 100) / 100),
            *(np.minimum(means, 2000) / 1000, above_mean(worth) / 600, worth / 3000),
            *(above_mean(income) / 60, income / 200, room / 8, np.minimum(room, 2) / 2),
            *(above_mean(shares.sum(2)) / 3, firms, firms == 0, treasuries / 600, owed / 400),
            *(summed(presides, unfunded) / 500, np.tanh((means - owed) / 300), turn == 0),
            *(turn / g.seats, g.priority == _SEAT, summed(exposed, unfunded) / 500),
            summed(too_late, unfunded) / 500,
        ),
    )
    return Features(
        game, corporations, seats, seated, shares, presides, exposed, worth,
        _stacked(*guesses), rounds[:, 0].astype(np.float32),
    )  # fmt: skip


def _stacked(*columns: Array) -> Array:
    stacked: Array = np.array(columns, np.float32).transpose(1, 2, 0)
    return stacked


def _joined(*blocks: Array) -> Array:
    return np.concatenate(blocks, axis=-1, dtype=np.float32)


def _one_hot(values: Array, size: int) -> Array:
    found: Array = values[..., None] == np.arange(size)
    return found
