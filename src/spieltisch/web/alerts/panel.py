"""Setting an alert, in the Table tab."""

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.web.alerts.models import Alert
from spieltisch.web.alerts.services import LONGEST_RECIPIENT, allowed_services
from spieltisch.web.common.errors import RequestError
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.table.base import Payload, Reply
from spieltisch.web.pages.table.game import GamePage
from spieltisch.web.tables.changes import announce
from spieltisch.web.tables.models import Seat, locking

TEMPLATES = Templates("spieltisch.web.alerts")


class AlertPayload(Payload):
    seat: int
    service: str = ""
    """Empty to end the alert."""
    recipient: str = ""


def draw_alerts(page: GamePage) -> Html:
    services, mine = allowed_services(), [page.loaded.seats[n] for n in sorted(page.access.seats)]
    if not services or not mine or page.loaded.match.is_over:
        return ""
    standing = Alert.standing().filter(seat__in=mine, service__in=services)
    alerts = {alert.seat_id: (services[alert.service].title, alert.recipient) for alert in standing}
    return TEMPLATES.render(
        "panel",
        seats=[(seat.number, seat.name, *alerts.get(seat.id, ("", ""))) for seat in mine],
        services=services.values(),
        longest=LONGEST_RECIPIENT,
    )


@GamePage.command("alert")
def set_alert(page: GamePage, payload: AlertPayload) -> Reply:
    page.access.check_seat(payload.seat)
    seat = page.loaded.seats[payload.seat]
    alert = _alert(seat, payload, page.table.version) if payload.service else None
    with locking(page.table.id):
        if alert:
            alert.save()
        else:
            Alert.objects.filter(seat=seat).delete()
    announce(page.table.id, seat.number)
    return None


def _alert(seat: Seat, payload: AlertPayload, version: int) -> Alert:
    if (service := allowed_services().get(payload.service)) is None:
        raise RequestError(_("This server does not offer that service."))
    recipient = payload.recipient.strip()
    service.check_recipient(recipient)
    return Alert(
        seat=seat,
        token=seat.token,
        service=service.key,
        recipient=recipient,
        language=language.current(),
        settled=version,
    )
