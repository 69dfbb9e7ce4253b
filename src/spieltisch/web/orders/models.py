from django.db import models

from spieltisch.web.tables.models import Seat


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

    @property
    def is_fulfilled(self) -> bool:
        return bool(self.lapse == {})
