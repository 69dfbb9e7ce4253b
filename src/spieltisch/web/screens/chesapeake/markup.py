"""The screen's templates, and the game's pieces and words that they can call."""

from collections.abc import Iterable

from markupsafe import Markup, escape

from spieltisch.chesapeake import drawing
from spieltisch.chesapeake.board import Face
from spieltisch.chesapeake.wording import names
from spieltisch.core.language import gettext as _
from spieltisch.web.markup.attributes import term
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.screens.chesapeake.glossary import TERMS
from spieltisch.web.screens.chesapeake.pointers import slug


def explained(word: str, key: str) -> Markup:
    """The word, explaining the term of the glossary that has this key."""
    return term(word, _(TERMS[key].explanation), TERMS[key].rule)


def marker(corporation: str) -> Markup:
    (fill, letters), name = drawing.colours(corporation), escape(corporation)
    return Markup(
        f'<svg class="ch-marker" viewBox="0 0 38 18" role="img" aria-label="{name}">'
        f'<rect x=".5" y=".5" width="37" height="17" rx="8.5" fill="{fill}"/>'
        f'<text x="19" y="13" fill="{letters}">{name}</text></svg>'
    )


def trains(owned: Iterable[str]) -> Markup:
    return Markup(" ".join(f'<b class="ch-train ch-train-{kind}">{kind}</b>' for kind in owned))


def tile(face: Face) -> Markup:
    return Markup(drawing.draw_tile(face))


def swatch(index: int) -> Markup:
    return Markup(drawing.swatch(index))


TEMPLATES = Templates(
    "spieltisch.web.screens.chesapeake",
    explained=explained,
    marker=marker,
    money=names.money,
    place_name=names.place_name,
    slug=slug,
    swatch=swatch,
    tile=tile,
    train_name=names.train_name,
    trains=trains,
)
