"""What makes the site an app on a home screen."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.web.pages.html import TEMPLATES

WORKER = Path(__file__).with_name("static") / "worker.js"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": f"/static/app-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Spieltisch",
        "description": _("Learn, play and study two great board games"),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f4f0e6",
        "theme_color": "#1f6356",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """From the root, since a service worker covers only what lies below it."""
    return HttpResponse(WORKER.read_bytes(), content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """The one page that a device keeps, so it is the same for everybody."""
    sentences = language.in_each_language(
        lambda: _("Spieltisch cannot be reached. Your games are kept on the server.")
    )
    again = language.in_each_language(lambda: _("Try again"))
    return HttpResponse(TEMPLATES.render("offline", sentences=sentences, again=again))
