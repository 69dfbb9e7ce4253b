"""What a page sends with every request."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

RECENT_LINES = 40
MOST_LINES = 3_000
"""Of the log at once. An earlier moment has the lines before them."""


class Client(NamedTuple):
    """The browser behind a page."""

    browser: str
    origin: str
    tokens: frozenset[str]


class PageState(Struct, frozen=True):
    """How one page looks at a table. The page keeps it, so it is unchecked input."""

    at: Annotated[int, Meta(ge=0)] | None = None
    """In history, the number of actions played; None follows the game."""
    seat: int | None = None
    """Where people share a screen, whoever last confirmed that they hold it."""
    tab: str = ""
    """The one that the player has opened. With none, the page follows the decision."""
    lines: Annotated[int, Meta(ge=1, le=MOST_LINES)] = RECENT_LINES
    payments: bool = False
    missed: bool = False
    """Whether “Since your last turn” is unfolded."""
    draft: Annotated[str, Meta(max_length=4000)] = ""
    played: int = 0
    """How many actions stood when the page was drawn; a draft does not outlive its position."""
    version: int = 0
    """The table's then."""
    ended: bool = False
    """The result has been brought up once."""
    whose: Annotated[str, Meta(max_length=3)] = ""
    """The seat whose story the review tells, or "all". With none, the reader's."""
    line: Annotated[int, Meta(ge=0)] = 0
    """On the analysis board, the variation that `at` counts in; 0 is the game itself."""
    puzzle: Annotated[str, Meta(max_length=40)] = ""
    place: Annotated[str, Meta(max_length=80)] = ""
    """The position that the draft and the next three fields are for."""
    effort: int = 1
    tried: Annotated[str, Meta(max_length=6000)] = ""
    """The answer to the puzzle, as JSON."""
    gives_up: bool = False
    digests: Annotated[dict[str, str], Meta(max_length=30)] = {}
    """Of the regions that the page has."""
