"""The imprint and the privacy page, from the operator's own Markdown files."""

import logging
from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markupsafe import Markup

from spieltisch.core import language
from spieltisch.web.config.environment import page_text
from spieltisch.web.pages.errors import server_fault
from spieltisch.web.pages.html import legal_pages, render

log = logging.getLogger(__name__)


@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    file: Path | None = settings.LEGAL_PAGES[key]
    if file is None:
        raise Http404
    try:
        text = page_text(file, language.current())
    except ValueError as error:  # it has changed since the start
        log.error("%s", error)
        return server_fault(request)
    # An address is written line by line.
    html = Markup(MarkdownIt("js-default", {"breaks": True}).render(text))
    return render(request, "legal", title=legal_pages()[key], content=html)
