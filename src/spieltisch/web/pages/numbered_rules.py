"""A screen's `rules/*.md` as HTML, with an address for every chapter and numbered rule."""

import re
from functools import cache
from itertools import count
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from spieltisch.core.language import gettext as _

RULING = "†"
"""It follows each sentence of a rule that is our own decision."""
LIST_OF_RULINGS = "<!-- rulings -->"


@cache
def numbered_rules(folder: Path, code: str) -> Markup:
    source = (folder / "rules" / f"{code}.md").read_text(encoding="utf-8")
    html = MarkdownIt().enable("table").render(source)
    numbers = set(re.findall(r"<p><strong>([A-Z]\d+)\.", html))
    chapters = count(1)

    def mention(found: re.Match[str]) -> str:
        return f'<a href="#{found[0]}">{found[0]}</a>' if found[0] in numbers else found[0]

    html = re.sub(r"(?<=[ (])[A-Z]\d+\b", mention, html)
    html = _with_rulings(re.sub(r"<p><strong>([A-Z]\d+)\.", r'<p id="\1"><strong>\1.', html))
    html = re.sub("<h2>", lambda _found: f'<h2 id="chapter-{next(chapters)}">', html)
    return Markup(html.replace("<table>", '<table class="figures" tabindex="0">'))


def _with_rulings(html: str) -> str:
    """The marks lead to the one list of rulings, and the list leads back."""
    rules = re.findall(r'<p id="(\w+)"><strong>(.*?)\.?</strong>(.*?)</p>', html, re.DOTALL)
    listed = "".join(
        f'<li><a href="#{number}">{title}</a></li>'
        for number, title, text in rules
        if RULING in text
    )
    name = escape(_("Our ruling"))
    mark = f'<a class="ruling" href="#rulings" title="{name}" aria-label="{name}">{RULING}</a>'
    html = re.sub(rf"(?<=\S){RULING}", mark, html)
    return html.replace(LIST_OF_RULINGS, f'<ul id="rulings">{listed}</ul>')
