"""The board to play on: the drawing, with each cell's name, move and preview."""

from collections.abc import Sequence
from html import escape
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.salamanca.actions import Sell
from spieltisch.salamanca.board import Board, names
from spieltisch.salamanca.components import BUILDINGS, CELL_NUMBERS, CELLS, TILES, PlagueKind
from spieltisch.salamanca.drawing import board as drawing
from spieltisch.salamanca.drawing import pieces
from spieltisch.salamanca.drawing.board import HEIGHT, WIDTH, corner, outline
from spieltisch.salamanca.drawing.svg import CREAM, INK, placed, text
from spieltisch.salamanca.estates import counted_land
from spieltisch.salamanca.events import CardsPassed, TileLaid
from spieltisch.salamanca.rules.selling import leaving
from spieltisch.salamanca.view import Estate, SalamancaView, board_of
from spieltisch.web.markup import attributes
from spieltisch.web.markup.parts import Html, Part, as_text, digest
from spieltisch.web.screens.salamanca import previews, speech
from spieltisch.web.screens.salamanca.situation import Situation

MIDDLE = "e4"

_PLACED = {
    cell: 'id="sal-{0}" data-place="{0}" transform="translate({1} {2})"'.format(cell, *corner(cell))
    for cell in CELLS
}
_PLAIN = 'class="sal-cell" role="img"'
_IDLE = 'class="sal-cell sal-idle" role="img"'
_RING = '<rect class="sal-ring" width="100" height="100" rx="10"/>'
_GHOST = '<use class="sal-ghost" href="#sal-in-hand"/>'


class Shown(NamedTuple):
    """A `BoardView` with nothing more in it, so that all seats share one drawing."""

    players: tuple[str, ...]
    board: dict[str, str]
    plagues: dict[PlagueKind, str]
    estates: tuple[Estate, ...]


class Look(NamedTuple):
    """A cell's picture, its words for a screen reader and for a tip, and the places it marks."""

    drawn: str
    said: Sequence[str]
    tip: Sequence[str]
    marks: Sequence[str]


def draw_board(now: Situation) -> Html:
    view = now.view
    shown = Shown(view.players, view.board, view.plagues, view.estates)
    lands, latest = Part(_lands, shown, now.sale), _latest(view)
    if now.has_piece:
        return _board(_cells(now, shown), lands, latest, _in_hand(now))
    return Part(_board, Part(_cells_at_rest, shown), lands, latest, _sale(now))


def _board(cells: Html, lands: Html, latest: Sequence[str], more: str) -> str:
    dot = '<circle class="sal-new" data-cell="{}" cx="50" cy="4" r="8"/>'
    dots = "".join(placed(dot.format(cell), *corner(cell)) for cell in latest)
    return (
        f'<svg id="sal-board" viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="xMidYMin"'
        f' role="group" aria-label="{escape(_("Board"))}">'
        f"{drawing.ground()}{as_text(cells)}"
        f'<g class="sal-above" aria-hidden="true">{dots}{as_text(lands)}{more}</g></svg>'
    )


# A player who picks something up, or aims it, sees the board that was drawn a moment ago.
@cached(LRUCache(64), lambda shown: digest([language.current(), shown]), Lock())
def _looks(shown: Shown) -> dict[str, Look]:
    words, looks = speech.describe(board_of(shown), shown.estates, shown.players), {}
    for cell, picture in drawing.contents(shown).items():
        tile, (content, joined) = shown.board.get(cell), words[cell]
        said = [*content, joined] if joined else content
        marks = [f"land-{cell}"] if tile in BUILDINGS else []
        looks[cell] = Look(picture, said, content if tile else [], marks)
    return looks


def _cells_at_rest(shown: Shown) -> str:
    looks = _looks(shown).items()
    return "".join([_cell(cell, look, cell == MIDDLE, _PLAIN) for cell, look in looks])


def _cells(now: Situation, shown: Shown) -> str:
    """With a piece in hand. A finger cannot hover, so its first tap only aims."""
    # A tile goes on an empty cell and any other piece on a tile; the other cells stay plain.
    tried = [cell for cell in CELLS if (cell in shown.board) != bool(now.tile)]
    moves = {cell: move for cell in tried if (move := now.move_on(cell))}
    refusals = {cell: refusal for cell, move in moves.items() if (refusal := now.refusal(move))}
    targets = (cell for cell in moves if not now.tile and cell not in refusals)
    entry, draft = now.aim or next(targets, MIDDLE), escape(now.draft())
    kind, cells = "sal-free" if now.tile else "sal-target", []
    for cell, look in _looks(shown).items():
        behaviour = _PLAIN if now.tile else _IDLE
        if refusal := refusals.get(cell):
            look = look._replace(tip=[*look.tip, str(refusal)])
            behaviour = 'class="sal-cell sal-barred" role="button" aria-disabled="true"'
            behaviour += f' data-rule="{refusal.rule}"'
        elif move := moves.get(cell):
            effect = previews.preview(now, move)
            look = Look(
                look.drawn + (_GHOST if cell == now.aim else "") + _gains(now, effect, cell),
                [*look.said, *effect.notes],
                [*look.tip[:1], *effect.notes],
                [*look.marks, *[change.estate.cell for change in effect.changes]],
            )
            if cell == now.aim:
                behaviour = f'class="sal-cell {kind} sal-aimed"'
            else:
                behaviour = f'class="sal-cell {kind}" data-aim="{draft}&amp;aim={cell}"'
            behaviour += f' role="button" {attributes.move(move)}'
        cells.append(_cell(cell, look, cell == entry, behaviour))
    return "".join(cells)


def _cell(cell: str, look: Look, is_entry: bool, behaviour: str) -> str:
    picture, said, tip, marks = look
    if tip:
        behaviour += f' data-tip="{escape(" ".join(tip))}"'
    if marks:
        behaviour += f' data-marks="{" ".join(marks)}"'
    return (
        f'<g {_PLACED[cell]} {behaviour} tabindex="{0 if is_entry else -1}"'
        f' aria-label="{escape(" ".join(said))}">{picture}{_RING}</g>'
    )


def _in_hand(now: Situation) -> str:
    """It is shown on the cell that is aimed at and, by `screen.js`, on one that is pointed at."""
    seat = now.state.seat
    if now.tile:
        squire = drawing.squire_on_cell(seat, now.initials[seat])
        drawn = pieces.tile(now.tile) + (squire if now.claim else "")
    elif now.plague:
        drawn = drawing.plague_marker(now.plague)
    else:
        drawn = drawing.conde_on_cell(seat, now.initials[seat])
    return f'<defs><g id="sal-in-hand">{drawn}</g></defs>'


def _gains(now: Situation, effect: previews.Preview, cell: str) -> str:
    """A label for each player whose estates would gain or lose."""
    gains: dict[int, int] = {}
    for change in effect.changes:
        gains[change.estate.owner] = gains.get(change.estate.owner, 0) + change.by
    if now.tile and effect.new_value and effect.new_value != TILES[now.tile].value:
        gains = {now.state.seat: effect.new_value}
    labels = [label for label in gains.items() if label[1]]
    return _labels(now, labels, at_top=not now.tile or cell == now.aim)


def _label(seat: int, initial: str, gain: int) -> str:
    pill = f'<rect x="-46" y="1" width="92" height="38" rx="19" stroke="{CREAM}" stroke-width="2"/>'
    amount = f"{gain:+}".replace("-", "−")
    return (
        f'{pieces.in_colour(seat, pill)}<circle cx="-27" cy="20" r="17" fill="{CREAM}"/>'
        + pieces.lettered(initial, -27, 20, 27, 29, INK)
        + text(amount, 15, 20, 30, CREAM, 50 if len(amount) > 2 else 0)
    )


def _labels(now: Situation, labels: list[tuple[int, int]], at_top: bool) -> str:
    if not labels:
        return ""
    rows = "".join(
        placed(_label(seat, now.initials[seat], gain), 0, 40 * row)
        for row, (seat, gain) in enumerate(labels)
    )
    scale = min(1, 94 / (40 * len(labels)))
    top = 3 if at_top else 50 - 20 * len(labels) * scale
    return f'<g class="sal-gains">{placed(rows, 50, top, scale)}</g>'


def _lands(shown: Shown, sale: str | None) -> str:
    board = board_of(shown)
    buildings = [cell for cell, tile in shown.board.items() if tile in BUILDINGS]
    return "".join(_land(board, cell, cell == sale) for cell in buildings)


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
        for change in previews.preview(now, Sell(now.sale)).changes
    ]
    return "".join(crosses + losses)


def _latest(view: SalamancaView) -> list[str]:
    """The cells of the tiles that the others have laid since this seat's last turn."""
    cells, rounds = [], 0
    for event in reversed(view.events):
        rounds += isinstance(event, CardsPassed)
        if rounds == 2 or (isinstance(event, TileLaid) and event.seat == view.seat):
            break
        if isinstance(event, TileLaid) and event.cell in view.board:
            cells.append(event.cell)
    return cells
