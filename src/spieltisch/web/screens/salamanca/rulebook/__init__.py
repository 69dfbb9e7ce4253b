"""The illustrated rulebook and the player aid."""

from markupsafe import Markup

from spieltisch.core import language
from spieltisch.salamanca.options import SalamancaOptions
from spieltisch.salamanca.wording import names
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.screens.books import Books, see
from spieltisch.web.screens.salamanca.rulebook import pictures
from spieltisch.web.screens.salamanca.rulebook.examples import Examples
from spieltisch.web.screens.salamanca.rulebook.facts import facts

TEMPLATES = Templates(
    __name__,
    card=pictures.card,
    conde=pictures.conde,
    definitions=pictures.definitions,
    diagram=pictures.diagram,
    doubloons=names.doubloons,
    piece=pictures.piece,
    plague_name=names.plague_name,
    see=see,
    squire=pictures.squire,
    tile=pictures.tile,
    tile_name=names.tile_name,
    whole_board=pictures.whole_board,
)


def _draw(template: str, seats: int, options: SalamancaOptions) -> Markup:
    return TEMPLATES.render(template, examples=Examples(seats, options), **facts(seats, options))


BOOKS = Books(
    rulebook=lambda seats, options: _draw(f"book.{language.current()}", seats, options),
    aid=lambda seats, options: _draw("aid", seats, options),
    stylesheet="salamanca/rulebook.css",
)
