"""A position between two turns or two cards, as a row of small numbers.

It leaves out the order of the pile and the draws. The parts recur all through a
search, so each is worked out once.
"""

from functools import lru_cache
from typing import NamedTuple

from spieltisch.salamanca.components import (
    BUILDINGS,
    CARD_VALUES,
    FIRST_CARD,
    SPACES,
    SQUIRES,
    TILES,
)
from spieltisch.salamanca.judge.survey import COLOUR, EstateFigures, survey
from spieltisch.salamanca.options import SalamancaOptions
from spieltisch.salamanca.rules.cards import turn_order
from spieltisch.salamanca.rules.hands import Hands
from spieltisch.salamanca.state import PlayedCard, Stage, State

MOST_TURNS = len(SPACES)
_ESTATES_SIZE = SQUIRES * len(EstateFigures._fields)
_CACHED = 1024


class TableFigures(NamedTuple):
    rounds: int
    """The refills to come."""
    tiles: int
    spaces: int
    stacks: int
    closing: int
    short_deck: int
    five_first: int
    estate_basis: int
    per_estate: int
    bonus: int
    final_scoring: int


class SeatFigures(NamedTuple):
    """Where cards are still to be played, the turn order supposes that each will be the best."""

    turns: int
    """Those still to come in this round."""
    place: int
    """Of the first of them, counted from 1."""
    behind: int
    """The cards on the table that go before its own."""
    cards_due: int
    card_place: int
    """How soon it plays a card, counted from 1."""
    next_card_place: int
    """The same in the next round."""


def encode(state: State) -> bytes:
    """In the stages of a turn, this is the position once the turn ends as it stands."""
    if state.stage is Stage.CARD:
        waiting = None
    else:
        waiting = state.order[state.turn + (state.stage is not Stage.ACTION) :]
    table, stacks = _table(state.options, state.pile, state.display, state.closing)
    cards = _cards(
        state.options,
        state.hands,
        state.played,
        waiting,
        state.leader,
        stacks if state.closing else MOST_TURNS,
    )
    richest = max(state.money)
    parts = [table, cards, bytes([min(richest - money, 255) for money in state.money])]
    owned: list[list[bytes]] = [[] for _seat in state.squires]
    for district in survey(state):
        parts.append(district.packed)
        for estate in district.holdings:
            owned[estate.seat].append(estate.packed)
    for estates in owned:
        estates.sort(reverse=True)
        parts.append(b"".join(estates).ljust(_ESTATES_SIZE, b"\0"))
    return b"".join(parts)


def rank(options: SalamancaOptions, card: int) -> int:
    """Higher goes earlier, as far as the card alone says."""
    return 11 if card == FIRST_CARD and options.five_first == "always" else card


@lru_cache(_CACHED)
def _table(
    options: SalamancaOptions,
    pile: tuple[str, ...],
    display: tuple[tuple[str, ...], ...],
    closing: bool,
) -> tuple[bytes, int]:
    """The table's figures, then the contents of the pile and of each space."""
    figures = TableFigures(
        rounds=len(pile) // len(display),
        tiles=len(pile),
        spaces=len(display),
        stacks=sum(map(bool, display)),
        closing=closing,
        short_deck=options.short_deck,
        five_first=options.five_first == "always",
        estate_basis=options.income_basis == "estate",
        per_estate=options.income_count == "per_estate",
        bonus=options.last_player_bonus,
        final_scoring=options.final_scoring == "full",
    )
    stacks = (pile, *display, *[()] * (MOST_TURNS - len(display)))
    return bytes(figures) + b"".join(map(_contents, stacks)), figures.stacks


@lru_cache(_CACHED)
def _contents(tiles: tuple[str, ...]) -> bytes:
    """By colour: the buildings, the land value and the fertile tiles."""
    counts = [0] * 9
    for tile in tiles:
        if tile in BUILDINGS:
            counts[COLOUR[tile]] += 1
        else:
            counts[3 + COLOUR[tile]] += TILES[tile].value
            counts[6 + COLOUR[tile]] += TILES[tile].value > 1
    return bytes(counts)


@lru_cache(_CACHED)
def _cards(
    options: SalamancaOptions,
    hands: Hands,
    played: tuple[PlayedCard, ...],
    waiting: tuple[PlayedCard, ...] | None,
    leader: int,
    most_turns: int,
) -> bytes:
    """The seats that have a turn to come, counted from 1, and each one's card; then by seat its
    figures and its hand, with the cards that it will be passed."""
    seats = len(hands)
    due = [(leader + n) % seats for n in range(len(played), options.turns(seats))]
    cards = list(played)
    for seat in due:
        taken = [card.value for card in cards]
        best = _by_rank(options, hands[seat])
        cards.append(PlayedCard(seat, next((v for v in best if v not in taken), best[0])))
    order = turn_order(cards, options)
    turns = (order if waiting is None else waiting)[:most_turns]
    movers = [card.seat for card in turns]
    down = [card.seat for card in turns if card in played]
    parts = [
        bytes([seat + 1 for seat in movers]).ljust(MOST_TURNS, b"\0"),
        bytes([card.value * (card in played) for card in turns]).ljust(MOST_TURNS, b"\0"),
    ]
    for seat, hand in enumerate(hands):
        figures = SeatFigures(
            movers.count(seat),
            movers.index(seat) + 1 if seat in movers else 0,
            down.index(seat) if seat in down else 0,
            due.count(seat),
            due.index(seat) + 1 if seat in due else 0,
            (seat - order[-1].seat) % seats + 1,
        )
        passed = [card.value for card in played if (card.seat + 1) % seats == seat]
        parts += bytes(figures), _hand(options, (*hand, *passed))
    return b"".join(parts)


@lru_cache(_CACHED)
def _by_rank(options: SalamancaOptions, hand: tuple[int, ...]) -> list[int]:
    return sorted(hand, key=lambda card: -rank(options, card))


@lru_cache(4 * _CACHED)
def _hand(options: SalamancaOptions, hand: tuple[int, ...]) -> bytes:
    """How many of each value, and then the ranks of the best two."""
    best = [rank(options, card) for card in _by_rank(options, hand)[:2]]
    return bytes([*map(hand.count, CARD_VALUES), *best])
