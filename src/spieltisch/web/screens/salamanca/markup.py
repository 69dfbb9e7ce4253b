"""The screen's templates, and what they can call. Pictures come from the board's `<defs>`."""

from collections.abc import Sequence

from markupsafe import Markup

from spieltisch.salamanca.actions import Done, Sell, Take
from spieltisch.salamanca.components import FIRST_CARD, PLAGUE_OF_CARD, SPACES, SWAP_CARD
from spieltisch.salamanca.drawing import pieces
from spieltisch.salamanca.wording import names
from spieltisch.web.markup.attributes import term
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.screens.salamanca import glossary, previews

_CARD_PICTURES = {**PLAGUE_OF_CARD, FIRST_CARD: "first", SWAP_CARD: "swap"}


def _svg(kind: str, content: str) -> Markup:
    box = 'viewBox="0 0 100 100" aria-hidden="true"'
    return Markup(f'<svg class="sal-{kind}" {box}>{content}</svg>')


def picture(name: str) -> Markup:
    return _svg("icon", pieces.use(name))


def tile(name: str) -> Markup:
    return _svg("tile", pieces.tile(name))


def squire(players: Sequence[str], seat: int) -> Markup:
    return _svg("icon", pieces.squire(seat, pieces.initials(players)[seat]))


def conde(players: Sequence[str], seat: int) -> Markup:
    return _svg("icon", pieces.conde(seat, pieces.initials(players)[seat]))


def card_face(value: int) -> Markup:
    function = picture(_CARD_PICTURES[value]) if value in _CARD_PICTURES else ""
    return Markup(f"<b>{value}</b>{function}")


TEMPLATES = Templates(
    "spieltisch.web.screens.salamanca",
    Done=Done,
    Sell=Sell,
    Take=Take,
    card_face=card_face,
    conde=conde,
    doubloons=names.doubloons,
    explained=lambda word: term(*word),
    function=glossary.function,
    function_name=names.function_name,
    picture=picture,
    preview=previews.preview,
    rule_of=glossary.rule_of,
    spaces=lambda display: zip(SPACES, display, strict=False),
    squire=squire,
    terms_of=glossary.terms,
    tile=tile,
    tile_name=names.tile_name,
    tile_names=names.tile_names,
)
