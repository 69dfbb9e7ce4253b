"""What each game conserves, and what it hides. A new game needs an entry in both tables."""

from collections import Counter
from itertools import chain

from msgspec.structs import replace

from spieltisch.chesapeake import components as railroad
from spieltisch.chesapeake import events as railroad_events
from spieltisch.salamanca import components as estates
from spieltisch.salamanca.events import Paid


def salamanca_conserves(match, events):
    state = match.state
    tiles = chain(filter(None, state.board.tiles), *state.display, state.held, state.pile)
    in_the_box = Counter(
        estates.OTHER_TILES + estates.STAR_TILES + tuple(match.setup.board.values())
    )
    assert Counter(tiles) + Counter(state.removed) == in_the_box

    cards = [*chain(*state.hands), *(card.value for card in state.played), state.drawn]
    assert Counter(filter(None, cards)) == Counter(chain(*match.setup.hands))

    earned = [0] * len(match.players)
    for event in events:
        if type(event) is Paid:
            earned[event.seat] += event.amount
    assert list(state.money) == earned
    assert all(state.free_squires(seat) >= 0 for seat in range(len(earned)))


def chesapeake_conserves(match, events):
    state, corporations = match.state, match.state.corporations.values()
    money = Counter(bank=state.edition.bank)
    removed, gone, diesels = Counter(), Counter(), 0
    for event in events:
        match event:
            case railroad_events.Payment():
                assert event.amount > 0
                money[event.payer] -= event.amount
                money[event.payee] += event.amount
            case railroad_events.ShareRemoved():
                removed[event.corporation] += 10
            case railroad_events.TrainExported():
                gone[event.train] += 1
            case railroad_events.TrainsRusted():
                gone[event.train] = None
            case railroad_events.TrainBought(train="D", source="bank"):
                diesels += 1
    held = {**dict(enumerate(state.cash)), **{c.id: c.treasury for c in corporations}}
    assert min(held.values()) >= 0
    assert Counter(held | {"bank": state.bank}) == money

    for c in corporations:
        assert min(*c.holdings, c.ipo, c.pool) >= 0
        assert sum(c.holdings) + c.ipo + c.pool + removed[c.id] == 100
        assert not c.par or c.holdings[c.president] == max(*c.holdings, c.president_percent)
        assert len(state.board.stations_of(c.id)) <= len(railroad.CHARTERS[c.id].station_costs)

    trains = Counter(chain(state.new_trains, state.discards, *(c.trains for c in corporations)))
    for kind in state.edition.trains:
        rusted = gone[kind.id] is None
        assert trains[kind.id] == (0 if rusted else (kind.count or 1 + diesels) - gone[kind.id])

    laid = Counter(tile for tile, _rotation in state.board.tiles.values())
    for tile in railroad.TILES.values():
        if tile.count:
            assert 0 <= state.board.supply(tile.id) == tile.count - laid[tile.id]


def salamanca_with_other_secrets(state, seat):
    def but_own(values, other):
        return tuple(value if at == seat else other(value) for at, value in enumerate(values))

    swapping = state.swapping_with is not None and seat in (state.swapping_with, state.to_act)
    return replace(
        state,
        hands=but_own(state.hands, lambda hand: tuple(sorted(card % 9 + 1 for card in hand))),
        money=but_own(state.money, lambda money: money + 7),
        drawn=state.drawn if swapping or state.drawn is None else state.drawn % 9 + 1,
        pile=state.pile[::-1],
        draws=state.draws[::-1],
    )


CONSERVES = {"salamanca": salamanca_conserves, "18chesapeake": chesapeake_conserves}
WITH_OTHER_SECRETS = {"salamanca": salamanca_with_other_secrets}
