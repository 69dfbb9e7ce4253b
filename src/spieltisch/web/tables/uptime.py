"""Time during which no process was serving counts against nobody."""

from datetime import datetime, timedelta

from spieltisch.web.database.transactions import storing
from spieltisch.web.tables.models import Uptime

LONGEST_SILENCE = timedelta(seconds=90)
"""Between two beats. Any longer, and the server was stopped, asleep or without its database."""


def beat(now: datetime) -> None:
    with storing():
        latest = Uptime.objects.order_by("end").last()
        if latest is None or now - latest.end > LONGEST_SILENCE:
            Uptime.objects.create(start=now, end=now)
        else:
            Uptime.objects.filter(id=latest.id, end__lt=now).update(end=now)


def downtime_since(moment: datetime) -> timedelta:
    """Up to the latest beat. Stretches overlap where two processes started together."""
    down = timedelta()
    for stretch in Uptime.objects.filter(end__gte=moment).order_by("start"):
        down += max(stretch.start - moment, timedelta())
        moment = max(moment, stretch.end)
    return down
