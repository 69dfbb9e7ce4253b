"""Salamanca's rows."""

from spieltisch.arena.summary import performance
from tools.ladder import salamanca_chances
from tools.ladder.rows import Figure, Row, games_of, soak, step, trick

GAME = "salamanca"
NORMAL_SECONDS = (0.02, 0.3)
HARD_SECONDS = (0.3, 2)
EXPERT_SECONDS = (0.2, 3)
TRICKS = "tools.ladder.salamanca_tricks:"
TRICK_NAMES = ("Landlord", "Flipper", "Parasite", "Saboteur", "Hoarder")
TOGETHER = ["hard", *(TRICKS + name for name in TRICK_NAMES[:4])]


def rows() -> list[Row]:
    return [
        step(GAME, "easy", "random", 4, 200, wins=0.9),
        step(GAME, "normal", "easy", 4, 200, wins=0.5, seconds=NORMAL_SECONDS),
        step(GAME, "hard", "normal", 4, 200, wins=0.45, seconds=HARD_SECONDS),
        step(GAME, "expert", "hard", 4, 200, wins=0.4, seconds=EXPERT_SECONDS),
        step(GAME, "easy", "random", 2, 40),
        step(GAME, "normal", "easy", 2, 40, seconds=NORMAL_SECONDS),
        step(GAME, "hard", "normal", 2, 40, seconds=HARD_SECONDS),
        step(GAME, "expert", "hard", 2, 100, wins=0.65, seconds=EXPERT_SECONDS),
        *(trick(GAME, name.lower(), TRICKS + name, 8, seats=2) for name in TRICK_NAMES),
        Row("tricks-together", games_of(GAME, TOGETHER, 20), best_of_all),
        *(
            trick(GAME, f"{name.lower()}-expert", TRICKS + name, 8, 2, "expert")
            for name in TRICK_NAMES
        ),
        salamanca_chances.row(200),
        soak(GAME),
    ]


def best_of_all(outcomes) -> list[Figure]:
    hard, *tricks = (performance(bot, n, outcomes).win_rate for n, bot in enumerate(TOGETHER))
    measured = f"{hard:.0%}, {max(tricks):.0%}"
    return [Figure("wins: hard, best trick", measured, "hard the most", hard > max(tricks))]
