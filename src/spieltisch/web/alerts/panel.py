"""Setting an alert, in the Table tab."""

from django.template.loader import render_to_string

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.web.alerts.models import Alert
from spieltisch.web.alerts.services import LONGEST_RECIPIENT, allowed_services
from spieltisch.web.pages.commands import Reply, Sent, command
from spieltisch.web.pages.visit import Visit
from spieltisch.web.tables.changes import announce_to
from spieltisch.web.tables.errors import Forbidden, TableError, storing
from spieltisch.web.tables.models import Seat


class Wish(Sent):
    seat: int
    service: str = ""
    """Empty to end the alert."""
    recipient: str = ""


def draw_alerts(visit: Visit) -> str:
    services = allowed_services()
    if not services or not visit.my_seats or visit.sitting.match.is_over:
        return ""
    standing = Alert.standing().filter(seat__in=visit.my_seats, service__in=services)
    alerts = {alert.seat_id: (services[alert.service], alert.recipient) for alert in standing}
    context = {
        "seats": [(seat, *alerts.get(seat.id, (None, ""))) for seat in visit.my_seats],
        "services": services.values(),
        "longest": LONGEST_RECIPIENT,
    }
    return render_to_string("alerts/panel.html", context)


@command("alert")
def set_alert(visit: Visit, sent: Wish) -> Reply:
    if sent.seat not in visit.visitor.seats or not visit.is_game:
        raise Forbidden(_("That is not your seat."))
    seat = visit.sitting.seats[sent.seat]
    wish = _alert(seat, sent, visit.table.version) if sent.service else None
    with storing():
        if wish:
            wish.save()
        else:
            Alert.objects.filter(seat=seat).delete()
    announce_to(seat)
    return None


def _alert(seat: Seat, sent: Wish, version: int) -> Alert:
    if (service := allowed_services().get(sent.service)) is None:
        raise TableError(_("This server does not offer that service."))
    recipient = sent.recipient.strip()
    service.check_recipient(recipient)
    return Alert(
        seat=seat,
        token=seat.token,
        service=service.key,
        recipient=recipient,
        language=language.current(),
        settled=version,
    )
