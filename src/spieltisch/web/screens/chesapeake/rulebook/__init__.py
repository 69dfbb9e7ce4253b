"""The illustrated rulebook and the player aid."""

from markupsafe import Markup

from spieltisch.chesapeake.state import Options
from spieltisch.chesapeake.wording import names
from spieltisch.core import language
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.screens.books import Books, see
from spieltisch.web.screens.chesapeake.rulebook import pictures
from spieltisch.web.screens.chesapeake.rulebook.examples import Examples
from spieltisch.web.screens.chesapeake.rulebook.facts import facts


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


TEMPLATES = Templates(
    __name__,
    map_of=pictures.map_of,
    marker=pictures.marker,
    money=lambda amount: _unbroken(names.money(amount)),
    percent=lambda part: _unbroken(language.gettext("{part}%").format(part=part)),
    place_name=names.place_name,
    see=see,
    shares=names.shares,
    swatch=pictures.swatch,
    train_name=names.train_name,
    upgrades=pictures.upgrades,
)


def _draw(template: str, seats: int, options: Options) -> Markup:
    examples = Examples(seats, options)
    return TEMPLATES.render(template, examples=examples, **facts(examples))


BOOKS = Books(
    rulebook=lambda seats, options: _draw(f"book.{language.current()}", seats, options),
    aid=lambda seats, options: _draw("aid", seats, options),
    stylesheet="chesapeake/rulebook.css",
)
