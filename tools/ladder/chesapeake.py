"""18Chesapeake's rows."""

from collections.abc import Sequence
from random import Random
from statistics import fmean, median

from spieltisch.arena.referee import Outcome
from spieltisch.chesapeake.state import StockRound
from spieltisch.core.match import Match
from tools.ladder import chances, grades
from tools.ladder.rows import SEED, Figure, Row, games_of, soak, step, trick

GAME = "18chesapeake"
NORMAL_SECONDS = (0.03, 1.5)
HARD_SECONDS = (0.3, 3)
EXPERT_SECONDS = (0.2, 3)
TRICKS = "tools.ladder.chesapeake_tricks"
TRICKSTERS = ("Haggler", "Dumper", "Collector", "Passenger", "Raider")
LEVELS = ("easy", "normal", "hard", "expert")
TEMPERATURES = (0.03, 0.05, 0.07, 0.1, 0.13, 0.17, 0.22, 0.3, 0.5)


def rows() -> list[Row]:
    chance = Random(SEED)
    tables = [tuple(chance.choices(LEVELS, (3, 4, 3, 1), k=4)) for _ in range(200)]
    return [
        step(GAME, "easy", "random", 4, 200, wins=0.8),
        step(GAME, "normal", "easy", 4, 200, wins=0.5, seconds=NORMAL_SECONDS),
        step(GAME, "hard", "normal", 4, 100, wins=0.4, seconds=HARD_SECONDS),
        step(GAME, "expert", "hard", 4, 100, wins=0.33, seconds=EXPERT_SECONDS),
        step(GAME, "easy", "random", 2, 40),
        step(GAME, "normal", "easy", 2, 40, seconds=NORMAL_SECONDS),
        step(GAME, "hard", "normal", 2, 40, seconds=HARD_SECONDS),
        step(GAME, "expert", "hard", 2, 40, seconds=EXPERT_SECONDS),
        Row("people-normal", games_of(GAME, ["normal"] * 4, 40, observe=course), as_people_do),
        Row("people-hard", games_of(GAME, ["hard"] * 4, 20, observe=course), as_people_do),
        *(trick(GAME, name.lower(), f"{TRICKS}:{name}", 12) for name in TRICKSTERS),
        *(
            step(GAME, "expert", f"{TRICKS}:{name}", 4, 16, wins=0.5, name=f"expert-{name.lower()}")
            for name in TRICKSTERS
        ),
        chances.row(GAME, tables, observe_chances, gain=0.15),
        grades.row(GAME, LEVELS, 4),
        soak(GAME),
    ]


def observe_chances(match: Match) -> dict[str, float]:
    """At the start of each stock round after the first."""
    rounds = [step.state.round for step in match.steps]
    numbers = [now.number if isinstance(now, StockRound) else 0 for now in rounds]
    moments = [numbers.index(number) for number in range(2, max(numbers) + 1) if number in numbers]
    return chances.figures(match, moments, relative_worth, TEMPERATURES)


def relative_worth(match: Match) -> list[float]:
    return [worth / fmean(match.scores) for worth in match.scores]


def course(match: Match) -> dict[str, float]:
    rounds = (step.state.round for step in match.steps)
    return {
        "operating rounds": len({(r.set, r.number) for r in rounds if hasattr(r, "turn")}),
        "floated": sum(corporation.floated for corporation in match.state.corporations.values()),
        "worth": sum(match.scores),
        "diesels": match.state.phase == "D",
    }


def as_people_do(outcomes: Sequence[Outcome]) -> list[Figure]:
    games = [outcome.figures for outcome in outcomes if outcome.ending == "bank"]
    share = len(games) / len(outcomes)
    broken = Figure("bank broken", f"{share:.0%}", "at least 85%", share >= 0.85)
    if not games:
        return [broken]
    rounds, floated, worth = (
        median(game[name] for game in games) for name in ("operating rounds", "floated", "worth")
    )
    diesels = sum(game["diesels"] for game in games) / len(games)
    return [
        broken,
        Figure("median operating rounds", f"{rounds:g}", "10 to 17", 10 <= rounds <= 17),
        Figure("median floated", f"{floated:g}", "at least 7", floated >= 7),
        Figure("median total worth", f"{worth:,.0f}", "at least 19,000", worth >= 19_000),
        Figure("reach the diesels", f"{diesels:.0%}", "over 50%", diesels > 0.5),
    ]
