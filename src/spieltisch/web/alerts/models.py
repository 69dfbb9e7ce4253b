from django.db import models
from django.utils import timezone

from spieltisch.web.players.models import Device, Player
from spieltisch.web.tables.models import Table

PUSH = "push"
"""The key of no service of the operator's, since theirs are names of variables."""


class Channel(models.Model):
    """A way to tell a player that a table waits for them."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="channels", db_index=False)
    service = models.TextField()
    recipient = models.TextField()
    """For push, the address at the browser's maker."""
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="+")
    push = models.JSONField(null=True)
    """The browser's keys, and the site at which it subscribed, until the subscription ends."""
    failed = models.DateTimeField(null=True)
    """When a letter last failed, unless one has arrived since."""

    class Meta:
        ordering = ("id",)
        unique_together = (("player", "service", "recipient"),)


class Told(models.Model):
    """Up to this version of the table, nothing is left to tell the player."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    version = models.IntegerField(default=-1)

    class Meta:
        unique_together = (("player", "table"),)


class Letter(models.Model):
    """An alert that has yet to arrive."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    title = models.TextField()
    text = models.TextField()
    path = models.TextField()
    """Of the page that it leads to. It holds no token."""
    created = models.DateTimeField(default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0)
    due = models.DateTimeField(default=timezone.now)
