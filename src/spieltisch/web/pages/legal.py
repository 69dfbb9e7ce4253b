"""The imprint and the privacy page, from the operator's own Markdown files."""

from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markupsafe import Markup

from spieltisch.core import language
from spieltisch.web.pages.html import legal_pages, render


@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    """For a reader of German, `imprint.de.md` stands in for `imprint.md` if it is there."""
    file: Path | None = settings.LEGAL_PAGES[key]
    if file is None:
        raise Http404
    translated = file.with_suffix(f".{language.current()}{file.suffix}")
    text = (translated if translated.is_file() else file).read_text("utf-8-sig", "replace")
    html = Markup(MarkdownIt("js-default").render(text))
    return render(request, "legal", title=legal_pages()[key], content=html)
