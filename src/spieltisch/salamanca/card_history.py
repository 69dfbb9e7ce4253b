"""Dealing hands that fit all that a seat has seen of the cards.

The history is a list of moves of one card between holders, and a swap between two others hides
which card moved. Working backwards finds what each holder *needs* to have held for the later moves
to be possible, and searches over the hidden moves for those that carried a needed card. Dealing
the first needs and playing the history forwards then gives the hands.

That search is quick while swaps are few, but can take exponential time. So it has a budget, past
which `card_filter` takes over. Stored plans are rebuilt from a seed, so a change to what a seed
deals needs a migration.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement
from math import inf
from random import Random
from typing import NamedTuple

from spieltisch.core.values import Event
from spieltisch.salamanca.events import CardDrawn, CardGiven, CardPlayed, CardsPassed
from spieltisch.salamanca.rules.hands import Hands, with_card, without_card
from spieltisch.salamanca.view import SalamancaView

# The holders that are not seats. They follow the seats, so they count from the end.
UNDEALT, TABLE, DRAWN = -3, -2, -1

MOST_GUESSES = 100


class Transfer(NamedTuple):
    source: int
    target: int
    value: int | None


Cards = tuple[int, ...]
Shown = dict[int, Cards]
"""The holders whose cards the seat sees."""
Places = dict[tuple[int, ...], int]
"""Sorted holders that some copies of a value can be with, and the fewest hidden moves it takes."""


class Moment(NamedTuple):
    """A move and, just before it, how many cards its target had and where each value could be."""

    move: Transfer
    room: int
    places: dict[int, Places]


Plan = list[tuple[Hands, int | None]]
"""For each hidden move: the needs after it, and the needed card that it carried, if any."""


def deal_hands(
    view: SalamancaView, chance: Random, bounded: bool = True
) -> tuple[Hands, int | None]:
    """Every seat's hand, and the drawn card of a swap that is under way."""
    seats = len(view.players)
    deck, size = view.options.deck(seats), view.options.hand_size(seats)
    sizes = (*[size] * seats, len(deck) - seats * size, 0, 0)
    moves = tuple(_moves(view.events, seats))
    shown: Shown = {}
    if view.seat is not None and view.hand is not None:
        shown[view.seat] = view.hand
    if view.drawn is not None:
        shown[DRAWN] = (view.drawn,)
    guesses = MOST_GUESSES if bounded else inf
    holders = _by_search(moves, deck, sizes, shown, chance, guesses) or _by_filter(
        moves, deck, sizes, shown, chance
    )
    hands = tuple(tuple(sorted(hand)) for hand in holders[:seats])
    return hands, next(iter(holders[DRAWN]), None)


def _by_search(
    moves: tuple[Transfer, ...],
    deck: Cards,
    sizes: tuple[int, ...],
    shown: Shown,
    chance: Random,
    guesses: float,
) -> list[list[int]] | None:
    history = _moments(moves, deck, sizes)
    needs = tuple(shown.get(holder, ()) for holder in _holders(sizes))
    explained = _explain(history, len(history), needs, chance, set(), guesses)
    if explained is None:
        return None
    first_needs, plan = explained
    holders = _deal(first_needs, deck, sizes, chance)
    _replay(holders, moves, plan, chance)
    return holders


def _by_filter(
    moves: tuple[Transfer, ...], deck: Cards, sizes: tuple[int, ...], shown: Shown, chance: Random
) -> list[list[int]]:
    from spieltisch.salamanca.card_filter import explain  # few games need NumPy for this

    held = Counter(move.target for move in moves)
    held.subtract(move.source for move in moves)
    last_sizes = [sizes[holder] + held[holder] for holder in _holders(sizes)]
    table = Counter(move.value for move in moves if move.target == TABLE)
    table.subtract(move.value for move in moves if move.source == TABLE)
    shown = shown | {TABLE: tuple(filter(None, table.elements()))}
    start, holders, carried = explain(moves, deck, last_sizes, shown, chance)
    _replay(holders, moves[start:], [((), value) for value in carried], chance)
    return holders


def _holders(sizes: tuple[int, ...]) -> list[int]:
    return [*range(len(sizes) + UNDEALT), UNDEALT, TABLE, DRAWN]


def _moves(events: Sequence[Event], seats: int) -> Iterator[Transfer]:
    played: list[int] = []
    drawn = None
    for event in events:
        if type(event) is CardPlayed:
            if event.value in played:  # S21 shows the whole hand: one of each value played
                yield from (Transfer(event.seat, TABLE, value) for value in played)
                yield from (Transfer(TABLE, event.seat, value) for value in played)
            played.append(event.value)
            yield Transfer(event.seat, TABLE, event.value)
        elif type(event) is CardsPassed:
            played.clear()
            yield from (
                Transfer(TABLE, (card.seat + 1) % seats, card.value) for card in event.cards
            )
        elif type(event) is CardDrawn:
            drawn = event.value
            yield Transfer(event.opponent, DRAWN, drawn)
        elif type(event) is CardGiven:
            yield Transfer(event.seat, event.opponent, event.value)
            yield Transfer(DRAWN, event.seat, drawn)


@lru_cache(maxsize=16)  # a search samples one view many times
def _moments(
    moves: tuple[Transfer, ...], deck: tuple[int, ...], sizes: tuple[int, ...]
) -> list[Moment]:
    dealt_to = [UNDEALT] * bool(sizes[UNDEALT]) + list(range(len(sizes) + UNDEALT))
    places = {
        value: dict.fromkeys(combinations_with_replacement(dealt_to, copies), 0)
        for value, copies in Counter(deck).items()
    }
    held = list(sizes)
    history = []
    for move in moves:
        if move.value is None:
            known = places
            places = {value: _perhaps_moved(where, move) for value, where in places.items()}
        else:
            known = {}
            places[move.value] = _moved(places[move.value], move)
        history.append(Moment(move, held[move.target], known))
        held[move.source] -= 1
        held[move.target] += 1
    return history


def _moved(places: Places, move: Transfer) -> Places:
    source, target, _value = move
    return {
        _handed_on(holders, source, target): cost
        for holders, cost in places.items()
        if source in holders
    }


@cache
def _handed_on(holders: tuple[int, ...], source: int, target: int) -> tuple[int, ...]:
    after = [*holders, target]
    after.remove(source)
    return tuple(sorted(after))


def _perhaps_moved(places: Places, move: Transfer) -> Places:
    either = dict(places)
    for holders, cost in _moved(places, move).items():
        if cost < either.get(holders, cost + 1):
            either[holders] = cost + 1
    return either


def _fewest(places: Places, holders: tuple[int, ...]) -> int | None:
    """The fewest hidden moves that leave a copy with each of these holders."""
    if holders in places or len(holders) > 1:
        return places.get(holders)
    return min([cost for place, cost in places.items() if holders[0] in place], default=None)


def _explain(
    history: list[Moment],
    end: int,
    needs: Hands,
    chance: Random,
    tried: set[tuple[int, Hands]],
    guesses: float,
) -> tuple[Hands, Plan] | None:
    """The needs at the deal and a plan that lead to `needs` after `end` moves, if it finds any."""
    while end and (value := history[end - 1].move.value) is not None:
        end -= 1
        earlier = _undo(history[end], needs, value)
        if earlier is None:
            return None
        needs = earlier
    if not end:
        return needs, []
    if (end, needs) not in tried and len(tried) < guesses:
        tried.add((end, needs))
        for carried, earlier in _guesses(history[end - 1], needs, chance):
            if explained := _explain(history, end - 1, earlier, chance, tried, guesses):
                explained[1].append((needs, carried))
                return explained
    return None


def _undo(moment: Moment, needs: Hands, value: int | None) -> Hands | None:
    """The needs before the move, if it carried that card or, for None, one that is not needed."""
    source, target, _value = moment.move
    if value is not None:
        if value in needs[target]:
            needs = without_card(needs, target, value)
        needs = with_card(needs, source, value)
    return needs if len(needs[target]) <= moment.room else None


def _guesses(moment: Moment, needs: Hands, chance: Random) -> list[tuple[int | None, Hands]]:
    """What a hidden move can have carried, roughly the simplest explanation first."""
    ranked = []
    for carried in (None, *dict.fromkeys(needs[moment.move.target])):
        earlier = _undo(moment, needs, carried)
        if earlier is not None and (cost := _cost(moment, earlier)) is not None:
            ranked.append((cost + 1.5 * chance.random(), carried, earlier))
    ranked.sort(key=lambda guess: guess[0])
    return [(carried, earlier) for _rank, carried, earlier in ranked]


def _cost(moment: Moment, needs: Hands) -> int | None:
    """How many hidden moves these needs take at least, or None if a card cannot be there."""
    wanted: dict[int, tuple[int, ...]] = {}
    for holder in range(UNDEALT, len(needs) + UNDEALT):
        for value in needs[holder]:
            wanted[value] = (*wanted.get(value, ()), holder)
    total = 0
    for value, holders in wanted.items():
        if (cost := _fewest(moment.places[value], holders)) is None:
            return None
        total += cost
    return total


def _deal(
    needs: Hands, deck: tuple[int, ...], sizes: tuple[int, ...], chance: Random
) -> list[list[int]]:
    rest = list((Counter(deck) - Counter(chain(*needs))).elements())
    chance.shuffle(rest)
    return [
        [*needed, *(rest.pop() for _ in range(size - len(needed)))]
        for needed, size in zip(needs, sizes, strict=True)
    ]


def _replay(
    holders: list[list[int]], moves: Sequence[Transfer], plan: Plan, chance: Random
) -> None:
    hidden = iter(plan)
    for source, target, value in moves:
        if value is None:
            needs, value = next(hidden)
            if value is None:
                spare = Counter(holders[source]) - Counter(needs[source])
                value = chance.choice(list(spare.elements()))
        holders[source].remove(value)
        holders[target].append(value)
