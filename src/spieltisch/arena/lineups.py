"""Who meets whom in a league."""

from collections import Counter
from itertools import combinations
from math import ceil
from random import Random

from spieltisch.arena.entrants import ArenaError

Lineup = tuple[int, ...]
"""The bots of one game, by the order in which they were entered."""


def mixed_lineups(bots: int, seats: int, games: int, seed: int) -> list[Lineup]:
    """By game. A line-up keeps its deal until each of its bots has had each seat.

    Whoever has played least goes first, and joins those whom it has met least. A bot takes a
    second seat only if there are more seats than bots.
    """
    if ceil(games / seats) * seats < bots:
        least = ceil(bots / seats) * seats
        raise ArenaError(
            f"With so few games, not all {bots} bots would play; give --games {least}."
        )
    chance, lineups = Random(f"league {seed}"), list[Lineup]()
    played, met = Counter[int](), Counter[frozenset[int]]()
    while len(lineups) < games:
        table: list[int] = []
        for _seat in range(seats):
            ranks = [
                (
                    table.count(bot),
                    played[bot],
                    sum(met[frozenset((bot, other))] for other in table),
                    chance.random(),
                    bot,
                )
                for bot in range(bots)
            ]
            table.append(min(ranks)[-1])
        played.update(table)
        met.update(map(frozenset, combinations(table, 2)))
        chance.shuffle(table)
        lineups += [tuple(table)] * seats
    return lineups[:games]
