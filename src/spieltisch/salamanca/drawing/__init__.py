"""The board as SVG."""

from html import escape

from spieltisch.core.language import gettext as _
from spieltisch.salamanca.drawing import board, pieces
from spieltisch.salamanca.drawing.svg import placed
from spieltisch.salamanca.view import SalamancaView

_LINE = 40
_DARK = (
    "@media (prefers-color-scheme: dark) { .sal-ground { fill: #33251a }"
    " .sal-meadow { fill: #27332a } .sal-empty { fill: #2f3d32 } .sal-wild { opacity: .3 } }"
)


def draw(view: SalamancaView) -> str:
    """A document of the board, with the players' names beneath it."""
    height = board.HEIGHT + _LINE * len(view.players) + 24
    title = _("Salamanca, round {round}").format(round=view.round)
    return document(
        f"<title>{escape(title)}</title><style>{_DARK}</style>"
        f'<rect class="sal-ground" width="{board.WIDTH}" height="{height}" rx="14"'
        f' fill="{board.FRAME}"/>'
        f"{board.ground()}{board.laid_out(board.contents(view))}{_legend(view)}",
        board.WIDTH,
        height,
    )


def document(content: str, width: int, height: int) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
        f' width="{width * 2 // 3}" height="{height * 2 // 3}" font-family="system-ui, sans-serif">'
        f"{content}{pieces.definitions()}</svg>"
    )


def _legend(view: SalamancaView) -> str:
    return "".join(
        placed(
            placed(pieces.squire(seat, initial), 0, 0, 0.36)
            + '<text class="sal-label" x="48" y="27" font-size="22" fill="#f3e3bd">'
            + f"{escape(view.players[seat])}</text>",
            board.MARGIN,
            board.HEIGHT + 4 + seat * _LINE,
        )
        for seat, initial in enumerate(pieces.initials(view.players))
    )
