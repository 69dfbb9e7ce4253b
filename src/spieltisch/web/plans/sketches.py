"""Moves drawn over a game's board, each with a label."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from spieltisch.core.values import Action
from spieltisch.core.view import View
from spieltisch.web.markup.parts import Html, Part, as_text
from spieltisch.web.screens.base import Drawing, Screen


class Shown(NamedTuple):
    key: str
    """An element with this as its `data-sketch` shows the move alone while it is pointed at."""
    action: Action
    label: str
    kind: str
    """A class for its colour."""
    has_piece: bool = True
    """Without, only the label shows until it is pointed at."""


def with_sketches(
    drawing: Drawing, screen: Screen[Any], view: View, moves: Sequence[Shown]
) -> Drawing:
    """The first at a place lies there, and the others have their labels in a row beside it."""
    if (coaching := screen.coaching) is None:
        return drawing
    size, taken, focus = coaching.label_size, Counter[object](), list[str]()
    pieces = labels = ""
    for move in moves:
        if sketch := coaching.sketch(view, move.action):
            before = taken[sketch.x, sketch.y]
            taken[sketch.x, sketch.y] += 1
            marks = f'data-sketched="{move.key}" class="{move.kind}'
            hidden = "" if move.has_piece and not before else " behind"
            pieces += f'<g {marks} piece{hidden}">{sketch.svg}</g>'
            labels += (
                f'<g {marks} label" transform="translate({sketch.x + 1.8 * size * before:.0f}'
                f' {sketch.y:.0f})"><circle r="{size}"/>'
                f'<text font-size="{1.25 * size:.0f}">{escape(move.label)}</text></g>'
            )
            focus += screen.places(move.action)
    if not labels:
        return drawing
    layer = f'<g id="sketches" aria-hidden="true">{pieces}{labels}</g>'
    return replace(drawing, board=Part(_laid_over, drawing.board, layer), focus=focus)


def _laid_over(board: Html, layer: str) -> str:
    picture, end, rest = as_text(board).rpartition("</svg>")
    return Markup(f"{picture}{layer}{end}{rest}")
