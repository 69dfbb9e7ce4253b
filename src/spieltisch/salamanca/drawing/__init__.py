"""The board as SVG."""

from spieltisch.salamanca.view import SalamancaView


def draw(view: SalamancaView) -> str:
    raise NotImplementedError
