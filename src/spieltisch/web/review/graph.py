"""Everybody's winning chances through a game, as bands that fill the height."""

from itertools import accumulate
from typing import NamedTuple

from spieltisch.web.markup.jinja import Templates
from spieltisch.web.markup.parts import Html
from spieltisch.web.review.figures import round_at, to_moment
from spieltisch.web.review.report import SIGNS, Report, grade_name

TEMPLATES = Templates(
    "spieltisch.web.review",
    grade_name=grade_name,
    points=lambda chance: round(100 * chance),
    sign=SIGNS.__getitem__,
    to_moment=to_moment,
)
MOST_POINTS = 400


class Band(NamedTuple):
    seat: int
    name: str
    outline: str
    middle: float
    """At the start, in percent from the top."""


def draw_graph(report: Report, seat: int | None, key: str, at: int | None = None) -> Html:
    """The seat's band is the lowest, so that its height can be read off. `at` is marked."""
    chances, players = report.story.found.chances, report.story.match.players
    last = max(report.wanted, 1)
    if len(chances) < 2:
        return ""
    order = sorted(range(len(players)), key=lambda each: each != seat)
    known = sorted(chances)
    moments = [*known[: -1 : len(known) // MOST_POINTS + 1], known[-1]]
    tops = [list(accumulate(chances[moment][each] for each in order)) for moment in moments]
    bands = []
    for level, each in reversed(list(enumerate(order))):
        edge = (
            f"{x},{1000 - round(1000 * top[level])}" for x, top in zip(moments, tops, strict=True)
        )
        middle = round(100 * (1 - tops[0][level] + chances[moments[0]][each] / 2), 1)
        bands.append(Band(each, players[each], f"0,1000 {' '.join(edge)} {last},1000", middle))

    def across(moment: int) -> float:
        return round(100 * moment / last, 2)

    return TEMPLATES.part(
        "graph",
        key=key,
        last=last,
        bands=bands,
        rounds=[one.start for one in report.story.rounds[1:]],
        turns=[across(point.at) for point in report.turning_points(seat)],
        slips=[(across(f.at), f.grade) for f in report.findings.values() if f.seat == seat],
        at=at,
        cursor=None if at is None else across(at),
        round="" if at is None else round_at(report.story.rounds, at),
    )
