"""A player's own page: name, devices, and their data."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from functools import wraps

import msgspec
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.views import i18n
from django.views.decorators.http import require_POST, require_safe

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import SetupError
from spieltisch.core.setup import LONGEST_NAME, check_new_name
from spieltisch.web.common.browsers import BROWSER_COOKIE, browser_in
from spieltisch.web.common.errors import RequestError
from spieltisch.web.common.limits import count_new_table
from spieltisch.web.common.links import is_local, reachable, secret_link
from spieltisch.web.common.threads import FILES, served_by
from spieltisch.web.database.failures import NotStored
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.html import render
from spieltisch.web.players import devices, identity, passes
from spieltisch.web.players.models import Device, Player
from spieltisch.web.tables import courtesy
from spieltisch.web.tables.deadlines import LONGEST_ABSENCE
from spieltisch.web.tables.models import new_token

MOST_SWITCHES = 30

sections: list[Callable[[Device, str], tuple[str, str, Html]]] = []
"""Other apps' parts of the page: from the device and a CSRF token, an id, a title and HTML."""

View = Callable[[HttpRequest], HttpResponse]


def visiting(request: HttpRequest) -> Device | None:
    return devices.visiting(browser_in(request.COOKIES), request.headers.get("User-Agent", ""))


def visitor(request: HttpRequest) -> Player | None:
    return device.player if (device := visiting(request)) else None


def origin_of(request: HttpRequest) -> str:
    return reachable(f"{request.scheme}://{request.get_host()}")


def own_form(section: str) -> Callable[[Callable[[HttpRequest, Device], str | None]], View]:
    """A form of the page. What it gives or raises is said there, at the top of its section."""

    def decorate(act: Callable[[HttpRequest, Device], str | None]) -> View:
        @require_POST
        @wraps(act)
        def view(request: HttpRequest) -> HttpResponse:
            if device := visiting(request):
                try:
                    if said := act(request, device):
                        devices.leave_word(device.session_key, section=section, said=said)
                except (RequestError, SetupError) as error:
                    devices.leave_word(device.session_key, section=section, problem=str(error))
            return redirect(f"{reverse('me')}#{section}")

        return view

    return decorate


@require_safe
def me(request: HttpRequest) -> HttpResponse:
    if (device := visiting(request)) is None:
        return render(request, "account/new", longest_name=LONGEST_NAME)
    player, origin, words = device.player, origin_of(request), devices.take_words(device)
    secret = words.get("code") or words.get("recovery")
    return render(
        request,
        "account/me",
        player=player,
        device=device,
        devices=[(_handle(one), one) for one in devices.devices_of(player)],
        recovery=passes.recovery_links(player).last(),
        has_seen_recovery=device.lender_id and passes.recovery_links(player, device).exists(),
        words=words,
        link=secret and secret_link(origin, secret),
        origin=origin,
        is_local=is_local(origin),
        days=[timezone.now().date() + later for later in (timedelta(), LONGEST_ABSENCE)],
        minutes=passes.CODE_MINUTES,
        longest_name=LONGEST_NAME,
        sections=[draw(device, get_token(request)) for draw in sections],
    )


def _handle(device: Device) -> str:
    """The key itself would let one device pass for another."""
    return salted_hmac("device", "", device.session_key).hexdigest()[:16]


@require_POST
def begin(request: HttpRequest) -> HttpResponse:
    name = check_new_name(request.POST.get("name", ""), [])
    count_new_table()
    identity.rename(identity.player_for(browser_in(request.COOKIES)), name)
    return redirect("me")


@own_form("name")
def rename(request: HttpRequest, device: Device) -> str:
    identity.rename(device.player, request.POST.get("name", ""))
    return _("Saved. At tables where you already sit, your name stays as it is.")


@own_form("away")
def set_away(request: HttpRequest, device: Device) -> None:
    try:
        day = None if "back" in request.POST else date.fromisoformat(request.POST.get("day", ""))
    except ValueError:
        day = date.min  # which is refused with the reason
    courtesy.set_away(device.player, day)


@own_form("devices")
def make_code(request: HttpRequest, device: Device) -> None:
    devices.leave_word(device.session_key, code=passes.new_code(device.player))


@own_form("recovery")
def make_recovery_link(request: HttpRequest, device: Device) -> None:
    token = passes.new_recovery_token(device.player, shown_on=device)
    devices.leave_word(device.session_key, recovery=token)


@own_form("devices")
def remove_device(request: HttpRequest, device: Device) -> str:
    player, said = device.player, _("That device is signed out, and links seen on it have ended.")
    for other in devices.devices_of(player):
        if other != device and _handle(other) == request.POST.get("device"):
            if passes.recovery_links(player, seen_on=other):
                said += " " + _("Your recovery link was one of them, so make a new one.")
            devices.sign_out(other, player, is_lost=True)
    return said


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    return _leave(request, lambda device: devices.sign_out(device, device.player))


@served_by(FILES)
@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    return _leave(request, lambda device: devices.delete_player(device.player))


def _leave(request: HttpRequest, go: Callable[[Device], None]) -> HttpResponse:
    # A form that is sent again must not reach the lender, whose device it is by then.
    if (device := visiting(request)) and request.POST.get("player") == device.player_id:
        if device.lender_id is None:
            request.COOKIES[BROWSER_COOKIE] = new_token()
        go(device)
    return redirect("home")


@served_by(FILES)
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    if (player := visitor(request)) is None:
        return redirect("me")
    fields = "name", "language", "switches", "is_public", "is_member", "away_until", "created"
    data = {
        "player": {field: getattr(player, field) for field in fields},
        "devices": [
            {"kind": one.label, "last_seen": one.last_seen} for one in devices.devices_of(player)
        ],
        **{name: describe(player) for name, describe in identity.downloads.items()},
    }
    return HttpResponse(
        msgspec.json.encode(data),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="spieltisch-player.json"'},
    )


@require_POST
def set_switches(request: HttpRequest) -> HttpResponse:
    try:
        changed = msgspec.json.decode(request.body, type=dict[str, bool])
    except ValueError:
        return HttpResponse(status=422)
    if len(changed) != 1 or not all(re.fullmatch(r"[a-z][\w-]{0,29}", name) for name in changed):
        return HttpResponse(status=422)
    if (player := visitor(request)) is None:
        count_new_table()
        player = identity.player_for(browser_in(request.COOKIES))
    latest = list((player.switches | changed).items())[-MOST_SWITCHES:]
    identity.change(player, switches=dict(latest))
    return HttpResponse(status=204, content_type="text/plain")


def set_language(request: HttpRequest) -> HttpResponse:
    """Alerts and new devices take it too."""
    chosen = request.POST.get("language")
    if chosen in language.LANGUAGES and (player := visitor(request)):
        with suppress(NotStored):
            identity.change(player, language=chosen)
    return i18n.set_language(request)
