"""A game's figures by round, for the charts, the tables and the CSV file alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spieltisch.chesapeake.components import CHARTERS
from spieltisch.chesapeake.events import OperatingRoundStarted, TrainsRan, TurnStarted
from spieltisch.chesapeake.game import GAME as CHESAPEAKE
from spieltisch.core.language import gettext as _
from spieltisch.core.language import pgettext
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


class Measure(NamedTuple):
    key: str
    title: str
    rounds: Sequence[Round]
    series: Sequence[Series]


def rounds_of(match: Match) -> list[Round]:
    screen, last = screen_for(match.rules.name), len(match.steps) - 1
    rounds: list[Round] = []
    for played, step in enumerate(match.steps):
        for event in filter(None, (happened.seen_by(None) for happened in step.events)):
            line = screen.log_line(event, match.players)
            if line and line.heading:
                if rounds:
                    rounds[-1].end = played
                rounds.append(Round(line.text, played, last))
            if rounds:
                rounds[-1].events.append(event)
    return rounds


def measures(match: Match, rounds: Sequence[Round]) -> list[Measure]:
    """The first is the players' scores, and has every round."""
    scores = [match.rules.scores(match.steps[one.end].state) for one in rounds]
    players = [
        Series(name, [row[seat] for row in scores], f"seat-{seat}")
        for seat, name in enumerate(match.players)
    ]
    if match.rules is not CHESAPEAKE:
        return [Measure("score", pgettext("review", "Score"), rounds, players)]
    worth = Measure("score", pgettext("review", "Worth"), rounds, players)
    return [one for one in (worth, _prices(match, rounds), _revenues(rounds)) if one.series]


def _prices(match: Match, rounds: Sequence[Round]) -> Measure:
    ends = [match.steps[one.end].state.corporations for one in rounds]
    rows = [{name: held.price for name, held in end.items() if held.par} for end in ends]
    return Measure("price", _("Share price"), rounds, _by_corporation(rows))


def _revenues(rounds: Sequence[Round]) -> Measure:
    operating = [one for one in rounds if isinstance(one.events[0], OperatingRoundStarted)]
    rows: list[dict[str, int]] = [{} for _round in operating]
    for row, one in zip(rows, operating, strict=True):
        for event in one.events:
            if isinstance(event, TurnStarted):
                row[event.corporation] = 0
            elif isinstance(event, TrainsRan):
                row[event.corporation] = sum(event.revenues)
    return Measure("revenue", pgettext("review", "Revenue"), operating, _by_corporation(rows))


def _by_corporation(rows: Sequence[dict[str, int]]) -> list[Series]:
    return [
        Series(name, [row.get(name) for row in rows], f"charter-{number}")
        for number, name in enumerate(CHARTERS)
        if any(name in row for row in rows)
    ]
