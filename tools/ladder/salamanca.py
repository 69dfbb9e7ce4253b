"""Salamanca's rows."""

from tools.ladder.rows import Row, soak, step

GAME = "salamanca"
NORMAL_SECONDS = (0.02, 0.3)
HARD_SECONDS = (0.3, 2)


def rows() -> list[Row]:
    return [
        step(GAME, "easy", "random", 4, 200, wins=0.9),
        step(GAME, "normal", "easy", 4, 200, wins=0.5, seconds=NORMAL_SECONDS),
        step(GAME, "hard", "normal", 4, 200, wins=0.45, seconds=HARD_SECONDS),
        step(GAME, "easy", "random", 2, 40),
        step(GAME, "normal", "easy", 2, 40, seconds=NORMAL_SECONDS),
        step(GAME, "hard", "normal", 2, 40, seconds=HARD_SECONDS),
        soak(GAME),
    ]
