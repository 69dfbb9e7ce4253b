"""A game's figures by round, for the charts, the tables and the CSV file alike."""

from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.chesapeake.components import CHARTERS
from spieltisch.chesapeake.events import OperatingRoundStarted, TrainsRan, TurnStarted
from spieltisch.chesapeake.game import GAME as CHESAPEAKE
from spieltisch.core.language import gettext as _
from spieltisch.core.language import pgettext
from spieltisch.core.match import Match
from spieltisch.web.charts import Series
from spieltisch.web.pages.rounds import Round, scores_by_round


class Measure(NamedTuple):
    key: str
    title: str
    rounds: Sequence[Round]
    series: Sequence[Series]


def measures(match: Match, rounds: Sequence[Round]) -> list[Measure]:
    """The first is the players' scores, and has every round."""
    players = scores_by_round(match, rounds)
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
