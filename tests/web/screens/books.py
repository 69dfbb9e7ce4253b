"""Reading a rulebook or an aid as text."""

import re
from functools import cache
from html import unescape
from itertools import product

from spieltisch.catalog import GAMES
from spieltisch.core.language import using_language
from spieltisch.web.screens.registry import screen_for


@cache
def drawn(game, kind="rulebook", seats=4, language="en", **options):
    with using_language(language):
        draw = getattr(screen_for(game).books, kind)
        return str(draw(seats, GAMES[game].rules.options_type(**options)))


def words(html):
    without_pictures = re.sub(r"<svg.*?</svg>", " ", html, flags=re.DOTALL)
    spaced = re.sub(r"</(td|th|li|p|i|h\d)>", " ", without_pictures)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", spaced)).split())


def numbers(text):
    """Without those in names such as 2-train, 2er-Zug or G7."""
    found = re.findall(r"(?<![A-Za-z\d])\d+(?:[.,]\d{3})?(?!\d|-,|- |-train|er-)", text)
    return [int(re.sub(r"\D", "", number)) for number in found]


def example(html, name):
    """The numbers of a worked example."""
    found = re.search(rf'<(\w+)[^>]* id="example-{name}">', html)
    end = "</figure>\n</div>" if name == "plagues" else f"</{found[1]}>"
    part = html[found.end() :].partition(end)[0]
    if name != "plagues":
        part = part.rpartition("<figcaption>")[2]
    return numbers(words(part))


def changes(game):
    """Each other value of each option, alone."""
    usual = GAMES[game].rules.options_type().as_dict()
    return [
        {name: value}
        for name, values in choices(game).items()
        for value in values
        if value != usual[name]
    ]


def choices(game):
    return {
        option.name: [value for value, _label in option.choices] or [False, True]
        for option in screen_for(game).introduce().options
    }


def every_choice(game):
    values = choices(game)
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]
