"""The game's own artwork, cut to what an example shows. A page needs `definitions` once."""

from markupsafe import Markup, escape

from spieltisch.salamanca.components import CELLS, COLUMNS
from spieltisch.salamanca.drawing import board, cards, pieces
from spieltisch.salamanca.drawing.board import CELL
from spieltisch.salamanca.drawing.svg import use
from spieltisch.salamanca.view import SalamancaView
from spieltisch.web.screens.salamanca.rulebook.examples import Position

_RIM = 8


def definitions() -> Markup:
    ground = f'<defs><g id="book-ground">{board.ground()}</g></defs>'
    return _svg("definitions", "0 0 1 1", pieces.definitions() + ground)


def tile(name: str, label: str = "") -> Markup:
    return _svg("tile", f"0 0 {CELL} {CELL}", pieces.tile(name), label)


def piece(name: str) -> Markup:
    return _svg("piece", f"0 0 {CELL} {CELL}", use(name))


def squire(seat: int) -> Markup:
    return _svg("piece", f"0 0 {CELL} {CELL}", pieces.squire(seat))


def conde(seat: int) -> Markup:
    return _svg("piece", f"0 0 {CELL} {CELL}", pieces.conde(seat))


def card(value: int) -> Markup:
    return _svg("card", f"0 0 {cards.WIDTH} {cards.HEIGHT}", cards.card(value), str(value))


def whole_board(view: SalamancaView, label: str) -> Markup:
    content = '<use href="#book-ground"/>' + board.laid_out(board.contents(view))
    return _svg("board", f"0 0 {board.WIDTH} {board.HEIGHT}", content, label)


def diagram(position: Position, label: str, outlined: str = "") -> Markup:
    """With a line around the estate on the cell `outlined`."""
    drawn, (x, y) = board.contents(position.view), board.corner(CELLS[0])
    width, height = position.columns * CELL, position.rows * CELL
    cells = [
        CELLS[row * COLUMNS + column]
        for row in range(position.rows)
        for column in range(position.columns)
    ]
    box = f"{x} {y} {width} {height}"
    content = (
        f'<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{box}">'
        f'<use href="#book-ground"/>{board.laid_out({cell: drawn[cell] for cell in cells})}</svg>'
    )
    if outlined:
        border = board.outline([outlined, *position[outlined].land])
        content += f'<path class="halo" d="{border}"/><path class="border" d="{border}"/>'
    box = f"{x - _RIM} {y - _RIM} {width + 2 * _RIM} {height + 2 * _RIM}"
    return _svg(f"diagram columns-{position.columns}", box, content, label)


def _svg(kind: str, box: str, content: str, label: str = "") -> Markup:
    role = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
    return Markup(f'<svg class="sb-{kind}" viewBox="{box}" {role}>{content}</svg>')
