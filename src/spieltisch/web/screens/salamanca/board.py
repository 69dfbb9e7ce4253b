"""The board to play on: the drawing, with each cell's name, move and preview."""

from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from html import escape
from sys import intern
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Sell
from spieltisch.salamanca.board import Board, names
from spieltisch.salamanca.components import BUILDINGS, CELL_NUMBERS, TILES
from spieltisch.salamanca.drawing import pieces
from spieltisch.salamanca.drawing.board import (
    HEIGHT,
    SQUARE,
    WIDTH,
    contents,
    corner,
    ground,
    outline,
    plague_marker,
)
from spieltisch.salamanca.drawing.pieces import CREAM, placed, text
from spieltisch.salamanca.estates import counted_land
from spieltisch.salamanca.events import CardsPassed, TileLaid
from spieltisch.salamanca.rules.selling import leaving
from spieltisch.web.pages.templatetags.table import json
from spieltisch.web.screens.salamanca import previews, speech
from spieltisch.web.screens.salamanca.situation import Situation

MIDDLE = "e4"


class Look(NamedTuple):
    """A cell's picture, its words for a screen reader and for a tip, and the places it marks."""

    drawn: str
    said: tuple[str, ...]
    tip: tuple[str, ...]
    marks: tuple[str, ...]


def draw_board(now: Situation) -> str:
    has_piece_in_hand = now.move_on(MIDDLE) is not None
    cells = _cells(now) if has_piece_in_hand else _cells_at_rest(now)
    buildings = [cell for cell, tile in now.view.board.items() if tile in BUILDINGS]
    lands = "".join(_land(now.state.board, cell, cell == now.sale) for cell in buildings)
    return (
        f'<svg id="sal-board" viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="xMidYMin"'
        f' role="group" aria-label="{escape(_("Board"))}">{pieces.definitions()}{ground()}{cells}'
        f'<g class="sal-above" aria-hidden="true">{_latest(now)}{lands}{_sale(now)}</g></svg>'
    )


def _cells(now: Situation) -> str:
    moves = {cell: move for cell in CELL_NUMBERS if (move := now.move_on(cell))}
    targets = (cell for cell, move in moves.items() if not now.tile and not now.refusal(move))
    entry = now.aim or next(targets, MIDDLE)
    looks = _looks(now).items()
    return "".join(_cell(now, cell, look, moves[cell], cell == entry) for cell, look in looks)


def _position(now: Situation) -> Hashable:
    return now.state.board, now.view.estates, now.players, language.current()


@cached(LRUCache(400), _position, Lock())
def _cells_at_rest(now: Situation) -> str:
    return "".join(_plain_cell(cell, look, cell == MIDDLE) for cell, look in _looks(now).items())


@cached(LRUCache(400), _position, Lock())
def _looks(now: Situation) -> dict[str, Look]:
    """They are the same for every seat, and most moves leave them as they are."""
    looks = {}
    for cell, drawn in contents(now.view).items():
        tile, content = now.view.board.get(cell), speech.content(now, cell)
        said = (*content, *speech.connections(now, cell))
        marks = (f"land-{cell}",) if tile in BUILDINGS else ()
        looks[cell] = Look(intern(drawn), said, tuple(content) if tile else (), marks)
    return looks


@lru_cache(maxsize=16_384)
def _plain_cell(cell: str, look: Look, is_entry: bool) -> str:
    return _written(cell, look, is_entry, {"class": "sal-cell", "role": "img"})


def _cell(now: Situation, cell: str, look: Look, move: Action, is_entry: bool) -> str:
    has_tile = cell in now.view.board
    if not (refusal := now.refusal(move)):
        effects = previews.notes(now, move)
        look = Look(
            look.drawn + _ghost(now) + _gains(now, move, has_tile),
            (*look.said, *effects),
            (*look.tip[:1], *effects),
            (*look.marks, *(change.estate.cell for change in previews.changes(now, move))),
        )
        return _written(cell, look, is_entry, _offered(now, cell, move))
    if now.tile or not has_tile:
        return _plain_cell(cell, look, is_entry)
    barred = {
        "class": "sal-cell sal-barred",
        "role": "button",
        "aria-disabled": "true",
        "data-rule": refusal.rule or "",
    }
    return _written(cell, look._replace(tip=(*look.tip, str(refusal))), is_entry, barred)


def _written(cell: str, look: Look, is_entry: bool, attributes: dict[str, str]) -> str:
    drawn, said, tip, marks = look
    attributes |= {
        "id": f"sal-{cell}",
        "data-place": cell,
        "transform": "translate({} {})".format(*corner(cell)),
        "tabindex": "0" if is_entry else "-1",
        "aria-label": " ".join(said),
        "data-tip": " ".join(tip),
        "data-marks": " ".join(marks),
    }
    # Django's flatatt would take half of the time that the board needs.
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items() if value)
    return f'<g{written}>{drawn}<rect class="sal-ring" {SQUARE}/></g>'


def _offered(now: Situation, cell: str, move: Action) -> dict[str, str]:
    """A finger cannot hover, so its first tap only aims."""
    kind = "sal-free" if now.tile else "sal-target"
    offered = {"class": f"sal-cell {kind}", "role": "button", "data-move": json(move)}
    if cell == now.aim:
        return offered | {"class": f"sal-cell {kind} sal-aimed"}
    return offered | {"data-aim": now.draft(aim=cell)}


def _ghost(now: Situation) -> str:
    """What is in hand, shown on the cell that is pointed at."""
    seat = now.state.seat
    if now.tile:
        squire = placed(pieces.squire(seat, now.initials[seat]), 1, 51, 0.47)
        drawn = pieces.tile(now.tile) + (squire if now.claim else "")
    elif now.plague:
        drawn = plague_marker(now.plague)
    else:
        drawn = placed(pieces.conde(seat, now.initials[seat]), 59, 2, 0.4)
    return f'<g class="sal-ghost">{drawn}</g>'


def _gains(now: Situation, move: Action, on_tile: bool) -> str:
    """A label for each player whose estates would gain or lose."""
    gains = Counter[int]()
    for change in previews.changes(now, move):
        gains[change.estate.owner] += change.by
    labels = [(seat, gain) for seat, gain in gains.items() if gain]
    value = previews.new_value(now, move)
    if now.tile and now.claim and value and value != TILES[now.tile].value:
        labels = [(now.state.seat, value)]
    return _labels(now, labels, on_tile)


def _label(seat: int, initial: str, gain: int) -> str:
    pill = f'<rect x="-43" y="1" width="86" height="32" rx="16" stroke="{CREAM}" stroke-width="2"/>'
    return (
        f'{pieces.in_colour(seat, pill)}<circle cx="-27" cy="17" r="13" fill="{CREAM}"/>'
        + text(initial, -27, 17, 21)
        + text(f"{gain:+}".replace("-", "−"), 12, 17, 26, CREAM)
    )


def _labels(now: Situation, labels: list[tuple[int, int]], at_top: bool) -> str:
    if not labels:
        return ""
    rows = "".join(
        placed(_label(seat, now.initials[seat], gain), 0, 34 * row)
        for row, (seat, gain) in enumerate(labels)
    )
    scale = min(1, 94 / (34 * len(labels)))
    top = 3 if at_top else 50 - 17 * len(labels) * scale
    return f'<g class="sal-gains">{placed(rows, 50, top, scale)}</g>'


@lru_cache(maxsize=4096)
def _land(board: Board, cell: str, is_shown: bool) -> str:
    """The outline of an estate, which shows while its building is pointed at."""
    number = CELL_NUMBERS[cell]
    border = outline([cell, *names(counted_land(board, number))])
    lost = outline(names(previews.cut_off(board, number)))
    shown = " sal-shown" if is_shown else ""
    return (
        f'<g class="sal-land{shown}" data-place="land-{cell}"><path class="sal-lost" d="{lost}"/>'
        f'<path class="sal-halo" d="{border}"/><path d="{border}"/></g>'
    )


def _sale(now: Situation) -> str:
    """The tiles that would leave, and what other estates would lose with them."""
    if not now.sale:
        return ""
    cross = '<path class="sal-halo" d="{0}"/><path class="sal-leaves" d="{0}"/>'
    crosses = [
        placed(cross.format("M32 32l36 36m0-36l-36 36"), *corner(cell))
        for cell in names(leaving(now.state.board, CELL_NUMBERS[now.sale]))
    ]
    losses = [
        placed(
            _labels(now, [(change.estate.owner, change.by)], at_top=True),
            *corner(change.estate.cell),
        )
        for change in previews.changes(now, Sell(now.sale))
    ]
    return "".join(crosses + losses)


def _latest(now: Situation) -> str:
    """A dot on the tiles that the others have laid since this seat's last turn."""
    cells, rounds = [], 0
    for event in reversed(now.view.events):
        rounds += isinstance(event, CardsPassed)
        if rounds == 2 or (isinstance(event, TileLaid) and event.seat == now.view.seat):
            break
        if isinstance(event, TileLaid) and event.cell in now.view.board:
            cells.append(event.cell)
    dot = '<circle class="sal-new" cx="50" cy="3" r="7"/>'
    return "".join(placed(dot, *corner(cell)) for cell in cells)
