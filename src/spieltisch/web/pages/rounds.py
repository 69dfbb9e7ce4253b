"""A game cut into rounds, and everybody's score after each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from spieltisch.core.match import Match
from spieltisch.core.values import Event
from spieltisch.web.charts import Series
from spieltisch.web.screens import screen_for


@dataclass(eq=False)
class Round:
    title: str
    start: int
    end: int
    """How many actions stood when it had begun, and when it had ended."""
    events: list[Event] = field(default_factory=list)
    beyond: Sequence[Event] = ()
    """What its last action brought about in later rounds."""


def rounds_of(match: Match) -> list[Round]:
    screen, last = screen_for(match.rules.name), len(match.steps) - 1
    rounds: list[Round] = []
    for played, step in enumerate(match.steps):
        events = [event for happened in step.events if (event := happened.seen_by(None))]
        for number, event in enumerate(events):
            line = screen.log_line(event, match.players)
            if line and line.heading:
                if rounds:
                    rounds[-1].end, rounds[-1].beyond = played, events[number:]
                rounds.append(Round(line.text.partition(":")[0], played, last))
            if rounds:
                rounds[-1].events.append(event)
    return rounds


def scores_by_round(match: Match, rounds: Sequence[Round]) -> list[Series]:
    """It shows everybody's score all through, so it is only for a game with no secrets left."""
    scores = [_scores_after(match, one) for one in rounds]
    return [
        Series(name, [row[seat] for row in scores], f"seat-{seat}")
        for seat, name in enumerate(match.players)
    ]


def _scores_after(match: Match, ended: Round) -> list[int]:
    screen, scores = screen_for(match.rules.name), match.rules.scores(match.steps[ended.end].state)
    return [score - screen.opening_income(ended.beyond, seat) for seat, score in enumerate(scores)]
