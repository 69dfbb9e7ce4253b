"""Salamanca's rows."""

from random import Random

from tools.ladder import chances, grades
from tools.ladder.rows import SEED, Row, soak, step, trick

GAME = "salamanca"
NORMAL_SECONDS = (0.02, 0.3)
HARD_SECONDS = (0.1, 2)
EXPERT_SECONDS = (0.2, 3)
TRICKS = "tools.ladder.salamanca_tricks:"
TRICK_NAMES = ("Landlord", "Flipper", "Parasite", "Saboteur", "Hoarder")
LEVELS = ("easy", "normal", "hard", "expert")
TEMPERATURES = (2, 3, 4, 5, 6, 7, 8, 10, 12, 15)


def rows() -> list[Row]:
    chance = Random(SEED)
    tables = [tuple(chance.choices(LEVELS, (3, 3, 3, 1), k=4)) for _ in range(200)]
    return [
        step(GAME, "easy", "random", 4, 200, wins=0.9),
        step(GAME, "normal", "easy", 4, 200, wins=0.5, seconds=NORMAL_SECONDS),
        step(GAME, "hard", "normal", 4, 200, wins=0.45, seconds=HARD_SECONDS),
        step(GAME, "expert", "hard", 4, 200, wins=0.4, seconds=EXPERT_SECONDS),
        step(GAME, "easy", "random", 2, 40),
        step(GAME, "normal", "easy", 2, 40, seconds=NORMAL_SECONDS),
        step(GAME, "hard", "normal", 2, 40, seconds=HARD_SECONDS),
        step(GAME, "expert", "hard", 2, 100, wins=0.65, seconds=EXPERT_SECONDS),
        *(trick(GAME, name.lower(), TRICKS + name, 40, 2, "expert") for name in TRICK_NAMES),
        chances.row(GAME, tables, observe_chances, gain=0.05),
        grades.row(GAME, LEVELS, 12),
        soak(GAME),
    ]


def observe_chances(match) -> dict[str, float]:
    """At the start of each round after the first."""
    rounds = [step.state.round for step in match.steps]
    moments = [rounds.index(number) for number in range(2, rounds[-1] + 1)]
    return chances.figures(match, moments, wealth, TEMPERATURES)


def wealth(match) -> list[int]:
    """Money and unsold estates."""
    totals = list(match.scores)
    for estate in match.view(None).estates:
        totals[estate.owner] += estate.value
    return totals
