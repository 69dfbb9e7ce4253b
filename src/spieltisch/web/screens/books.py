"""A game's rulebook and player aid, as its screen hands them to the rules pages."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from spieltisch.core.language import gettext as _


@dataclass(frozen=True)
class Books:
    """Each is drawn for a number of seats and the game's options, in the reader's language."""

    rulebook: Callable[[int, Any], Markup]
    """Every `<h2 id="…">` in it opens a chapter."""
    aid: Callable[[int, Any], Markup]
    """It must print on one side of A4 and of US Letter."""
    stylesheet: str
    """A path under the screen's `static/`, for what `pages/static/books.css` lacks."""


def see(first: str, last: str = "") -> Markup:
    """A link to the numbered rules, whose address is the folder of the rulebook's."""
    if last:
        words = _("Rules {first} to {last}").format(first=first, last=last)
    else:
        words = _("Rule {number}").format(number=first)
    return Markup('<a class="see" href="./#{}">{}</a>').format(first, words)
