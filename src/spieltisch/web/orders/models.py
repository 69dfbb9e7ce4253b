from collections.abc import Sequence

import msgspec
from django.db import models

from spieltisch.chesapeake.orders import AnyOrder
from spieltisch.web.tables.models import Seat
from spieltisch.web.tables.queries import find


class StandingOrder(models.Model):
    """No part of the game's record: only the moves that it makes are."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    token = models.CharField(max_length=40)
    """The seat's when this was given. It changes with the seat's holder, which ends the order."""
    slot = models.CharField(max_length=20)
    terms = models.JSONField()
    version = models.PositiveIntegerField()
    """Of the table as its owner saw it."""
    played = models.PositiveIntegerField()
    """How many actions stood then or, once it is fulfilled, when that came about."""
    settled = models.IntegerField(default=-1)
    """A version at which it had nothing to do, or at which it lapsed."""
    lapse = models.JSONField(null=True)
    """Why it has ended, by language. Empty once fulfilled: it is kept in case that is undone."""

    class Meta:
        ordering = ("id",)
        unique_together = (("seat", "slot"),)

    @classmethod
    def held_by(cls, seats: Sequence[Seat]) -> list["StandingOrder"]:
        """Read for every drawing of a page, where the ORM's own query would take a millisecond."""
        if not seats:
            return []
        by_id = {seat.id: seat for seat in seats}
        marks = ", ".join(["%s"] * len(by_id))
        found = find(cls, f"seat_id IN ({marks}) ORDER BY id", *by_id)
        for given in found:
            given.seat = by_id[given.seat_id]
        return [given for given in found if given.token == given.seat.token]

    @property
    def is_fulfilled(self) -> bool:
        return bool(self.lapse == {})

    @property
    def order(self) -> AnyOrder:
        order: AnyOrder = msgspec.convert(self.terms, AnyOrder)
        return order
