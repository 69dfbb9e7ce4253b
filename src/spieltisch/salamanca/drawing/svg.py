"""What all drawings are put together from."""

from html import escape

INK = "#2b2620"
CREAM = "#fffaf0"
GOLD = "#f7d774"


def use(picture: str) -> str:
    return f'<use href="#sal-{picture}"/>'


def placed(fragment: str, x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{fragment}</g>'


def text(words: object, x: float, y: float, size: float, fill: str = INK, width: float = 0) -> str:
    """Bold, and centred on the point. With a `width` it has that in any font."""
    fit = f' textLength="{width:g}" lengthAdjust="spacingAndGlyphs"' if width else ""
    return (
        f'<text x="{x:g}" y="{y + 0.35 * size:.1f}" font-size="{size:g}" font-weight="700"'
        f' text-anchor="middle" fill="{fill}"{fit}>{escape(str(words))}</text>'
    )
