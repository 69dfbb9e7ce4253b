"""Line charts as SVG, styled by base.css."""

import math
from collections.abc import Callable, Sequence
from itertools import cycle
from typing import NamedTuple

from spieltisch.web.markup.jinja import Templates
from spieltisch.web.markup.parts import Html

TEMPLATES = Templates("spieltisch.web.markup")
WIDTH, HEIGHT = 560, 250
LEFT, RIGHT, TOP, BOTTOM = 78, 14, 12, 28
DASHES = ("none", "9 4", "2 4", "12 4 2 4", "5 5", "16 5", "2 3 2 8", "8 3 2 3 2 3")


class Series(NamedTuple):
    name: str
    values: Sequence[int | None]
    """One for each label; None where there is nothing to show yet."""
    css_class: str
    """It sets `--seat`, the line's colour."""


def line_chart(
    title: str, labels: Sequence[str], series: Sequence[Series], amount: Callable[[int], str]
) -> Html:
    """Lines differ in dash as well as in colour."""
    ticks = _ticks(max((value or 0 for line in series for value in line.values), default=0))
    last = max(len(labels) - 1, 1)

    def x(index: int) -> int:
        return LEFT + (WIDTH - LEFT - RIGHT) * index // last

    def y(value: int) -> int:
        return HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * value // ticks[-1]

    lines = [
        {"series": line, "dash": dash, "points": points}
        for line, dash in zip(series, cycle(DASHES))
        if (
            points := [(x(n), y(value)) for n, value in enumerate(line.values) if value is not None]
        )
    ]
    anchors = {last // 2: "middle", last: "end", 0: "start"}
    context = {
        "title": title,
        "width": WIDTH,
        "height": HEIGHT,
        "left": LEFT,
        "right": WIDTH - RIGHT,
        "ticks": [(y(tick), amount(tick)) for tick in ticks],
        "labels": [(x(n), anchors[n], label) for n, label in enumerate(labels) if n in anchors],
        "lines": lines,
    }
    return TEMPLATES.render("chart", **context)


def _ticks(highest: int) -> range:
    """From 0 in up to five round steps."""
    size = 10 ** int(math.log10(max(highest / 5, 1)))
    step = next(size * factor for factor in (1, 2, 5, 10) if size * factor * 5 >= highest)
    return range(0, max(highest, 1) + step, step)
