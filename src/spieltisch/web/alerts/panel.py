"""Alerts on the player's page, and the way there from a table and from the home page."""

import re
from typing import Any

import msgspec
from django.db.models import Q
from django.http import HttpRequest

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.web.alerts import push, sending
from spieltisch.web.alerts.models import PUSH, Channel, Letter
from spieltisch.web.alerts.services import LONGEST_RECIPIENT, allowed_services
from spieltisch.web.common.errors import RequestError, TooMany
from spieltisch.web.common.limits import Allowance, caller
from spieltisch.web.common.threads import SENDING, served_by
from spieltisch.web.database.failures import NotStored
from spieltisch.web.database.transactions import storing
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.account import origin_of, own_form
from spieltisch.web.pages.html import ago, url
from spieltisch.web.pages.table.game import GamePage
from spieltisch.web.players import identity
from spieltisch.web.players.models import Device, Player

TEMPLATES = Templates("spieltisch.web.alerts", url=url, ago=ago)
TESTS_PER_HOUR = 20

_tests = Allowance(TESTS_PER_HOUR, 3600)


def draw_section(device: Device, csrf: str) -> tuple[str, str, Html]:
    channels, services = _channels_of(device.player), allowed_services()
    try:
        key = push.public_key()
    except NotStored:
        key = ""
    html = TEMPLATES.render(
        "section",
        csrf=csrf,
        channels=[(channel, _title(channel)) for channel in channels],
        key=key,
        has_push=any(one.push and one.device_id == device.session_key for one in channels),
        services=[s for s in services.values() if s.key not in {c.service for c in channels}],
        longest=LONGEST_RECIPIENT,
    )
    return "alerts", _("Alerts"), html


def draw_link(page: GamePage) -> Html:
    is_wanted = page.access.seats and page.is_online and page.is_live
    return TEMPLATES.part("link") if is_wanted else ""


def draw_warning(player: Player, csrf: str) -> Html:
    is_failing = player.channels.exclude(failed=None).exists()
    return TEMPLATES.part("warning") if is_failing else ""


def _channels_of(player: Player) -> list[Channel]:
    return list(player.channels.select_related("device"))


def _title(channel: Channel) -> str:
    if channel.device:
        return _("Notifications on {device}").format(device=channel.device.label)
    service = allowed_services().get(channel.service)
    title = service.title if service else channel.service
    return f"{title}: {channel.recipient}" if channel.recipient else title


@own_form("alerts")
def add_service(request: HttpRequest, device: Device) -> str:
    if (service := allowed_services().get(request.POST.get("service", ""))) is None:
        raise RequestError(_("This server does not offer that service."))
    recipient = request.POST.get("recipient", "").strip()
    service.check_recipient(recipient)
    channel = Channel(player=device.player, service=service.key, recipient=recipient)
    return _add(channel, Q(player=device.player, service=service.key))


@own_form("alerts")
def add_push(request: HttpRequest, device: Device) -> str:
    subscription = push.read_subscription(request.POST.get("subscription", ""))
    # The push service wants to know whom to ask about this sender.
    site = re.match(r"https?://([\w-]+(\.[\w-]+)+)", origin_of(request), re.ASCII)
    channel = Channel(
        player=device.player,
        device=device,
        service=PUSH,
        recipient=subscription.endpoint,
        push={
            "keys": msgspec.to_builtins(subscription.keys),
            "site": site[1] if site else "localhost",
        },
    )
    same = Q(device=device) | Q(recipient=subscription.endpoint)
    return _add(channel, Q(player=device.player, service=PUSH) & same)


def _add(channel: Channel, replaced: Q) -> str:
    with storing():
        identity.change(channel.player, language=language.current())  # which also locks them
        Channel.objects.filter(replaced).delete()
        channel.save()
    return _("Saved. “Test” sends you a message now.")


@own_form("alerts")
def remove(request: HttpRequest, device: Device) -> None:
    if channel := _chosen(request, device):
        with storing():
            channel.delete()


@served_by(SENDING)
@own_form("alerts")
def test(request: HttpRequest, device: Device) -> str | None:
    if (channel := _chosen(request, device)) is None:
        return None
    if (address := caller.get()) and (wait := _tests.take(address)):
        raise TooMany(_("That is enough tests for now. Try again later."), wait)
    text = _("This is a test. Your alerts arrive here.")
    letter = Letter(channel=channel, title="Spieltisch", text=text, path="/")
    sending.note_outcome(letter, outcome := sending.prepare(letter)())
    if outcome != sending.Outcome.ARRIVED:
        raise RequestError(_("The test failed: the service did not take the message."))
    return _("The test is on its way.")


def _chosen(request: HttpRequest, device: Device) -> Channel | None:
    wanted = request.POST.get("channel")
    return next((one for one in _channels_of(device.player) if str(one.id) == wanted), None)


def drop_lost_devices(player: Player, **_signal: Any) -> None:
    """A borrowed device outlives the visit, so no cascade ends its notifications."""
    pushed = player.channels.exclude(device=None)
    pushed.exclude(device__player=player).exclude(device__lender=player).delete()


def describe(player: Player) -> list[str]:
    return [_title(channel) for channel in _channels_of(player)]
