"""The cards as SVG fragments, each 100 by 140 units."""

from spieltisch.salamanca.drawing.svg import CREAM, INK, placed, text, use

WIDTH, HEIGHT = 100, 140

_FUNCTIONS = {
    1: ("#2f5a3a", "flask"),
    2: ("#52445f", "rodent"),
    3: ("#5f5c1e", "hopper"),
    4: ("#6e4034", "rubble"),
    5: ("#c8682a", "cock"),
    6: ("#1f6a66", "trade"),
}
# The higher the card, the earlier the turn: from dusk back to a bright morning.
_SKIES = {7: ("#4b4a86", 80), 8: ("#c9705a", 62), 9: ("#5c9fcb", 42), 10: ("#8cc6e6", 22)}


def card(value: int, name: str = "") -> str:
    """With a `name`, that stands on a band at the bottom."""
    if value in _FUNCTIONS:
        colour, figure = _FUNCTIONS[value]
        picture = use("rays") + placed(use(figure), 0, 29 if name else 39, 1.02)
    else:
        colour, height = _SKIES[value]
        picture = f'<circle cx="81" cy="{height}" r="10" fill="#fff2b8"/>{use("town")}'
    index = use("index") + text(value, 27, 27, 44, INK, 42 if value > 9 else 0)
    return f'<g fill="{colour}">{use("card")}</g>{picture}{index}{_band(name)}'


def _band(name: str) -> str:
    if not name:
        return ""
    words = text(name, 47, 125, 15, INK, 76 if len(name) > 7 else 0)
    return f'<path d="M5 114h90v21H5Z" fill="{CREAM}"/>{words}'


def back() -> str:
    return use("card-back")
