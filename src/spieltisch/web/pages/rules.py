"""A game's rules page, with an address for every chapter and numbered rule."""

import re
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from spieltisch.core import language
from spieltisch.web.pages.html import render
from spieltisch.web.screens.registry import game_or_404, screen_for


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    context = {"game": game_or_404(game), **_page(game, language.current())}
    return render(request, "rules", **context)


@cache
def _page(game: str, code: str) -> dict[str, object]:
    source = (screen_for(game).folder / "rules" / f"{code}.md").read_text(encoding="utf-8")
    html = MarkdownIt().enable("table").render(source)
    numbers = set(re.findall(r"<p><strong>([A-Z]\d+)\.", html))
    chapters: list[str] = []

    def chapter(found: re.Match[str]) -> str:
        chapters.append(mark_safe(found[1]))
        return f'<h2 id="chapter-{len(chapters)}">{found[1]}</h2>'

    def mention(found: re.Match[str]) -> str:
        return f'<a href="#{found[0]}">{found[0]}</a>' if found[0] in numbers else found[0]

    html = re.sub(r"(?<=[ (])[A-Z]\d+\b", mention, html)
    html = re.sub(r"<p><strong>([A-Z]\d+)\.", r'<p id="\1"><strong>\1.', html)
    html = re.sub(r"<h2>(.*?)</h2>", chapter, html)
    html = html.replace("<table>", '<table class="figures" tabindex="0">')
    return {"text": mark_safe(html), "chapters": chapters}
