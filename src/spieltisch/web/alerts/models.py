from django.db import models

from spieltisch.web.tables.models import Seat


class Alert(models.Model):
    """A player's wish to be told when the table waits for them."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    token = models.CharField(max_length=40)
    """The seat's when this was set. It changes with the seat's holder, which ends the alert."""
    service = models.TextField()
    recipient = models.TextField()
    language = models.CharField(max_length=10)
    settled = models.IntegerField()
    """Up to this version of the table, nothing is left to tell."""

    @classmethod
    def standing(cls) -> models.QuerySet["Alert"]:
        return cls.objects.filter(token=models.F("seat__token"))
