"""Where other apps add to the table page. They register when Django loads them."""

from collections.abc import Callable, Sequence

from django.utils.safestring import SafeString, mark_safe

from spieltisch.web.pages.visit import Visit
from spieltisch.web.screens.base import Panel

Part = Callable[[Visit], str]
"""Gives safe HTML, or "" where it has nothing to show."""

under_controls: list[Part] = []
in_table_panel: list[Part] = []
panels: list[Callable[[Visit], Panel | None]] = []
stylesheets: list[str] = []
scripts: list[str] = []


def drawn(parts: Sequence[Part], visit: Visit) -> SafeString:
    return mark_safe("".join(part(visit) for part in parts))
