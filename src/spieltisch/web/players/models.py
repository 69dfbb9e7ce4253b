"""Players, their devices, and the secrets that add a device."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils import timezone


def new_id() -> str:
    return secrets.token_hex(16)


def session_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)


class Player(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    name = models.TextField(default="")
    """Empty until they have typed one."""
    language = models.CharField(max_length=10, default="")
    switches = models.JSONField(default=dict)
    """The table page's settings, by name."""
    is_public = models.BooleanField(default=False)
    """Strangers may see their name and results."""
    is_member = models.BooleanField(default=False)
    away_until = models.DateTimeField(null=True)
    created = models.DateTimeField(default=timezone.now)

    @property
    def is_away(self) -> bool:
        return self.away_until is not None and self.away_until > timezone.now()


class Device(AbstractBaseSession):
    """A browser's session. Its key is the cookie, which the code calls `browser`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    lender = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="lent")
    """Whose it is again when the player signs out."""
    label = models.CharField(max_length=40, default="")

    @property
    def last_seen(self) -> datetime:
        return self.expire_date - timedelta(seconds=settings.SESSION_COOKIE_AGE)


class Pass(models.Model):
    """A code or a recovery link. Only its hash is kept."""

    digest = models.CharField(primary_key=True, max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, related_name="passes")
    created = models.DateTimeField(default=timezone.now)
    expires = models.DateTimeField(null=True)
    """A code's, which also works only once. A recovery link lasts until it is replaced."""


class Seen(models.Model):
    """A link that was shown or opened on a device, and so must not outlive a sign-out there."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seen")
    secret = models.CharField(max_length=64)
    """A table's token, or the digest of a recovery link."""

    class Meta:
        unique_together = (("device", "player", "secret"),)


class ServerKey(models.Model):
    """In the database, so that all processes share it and a backup has it."""

    name = models.CharField(primary_key=True, max_length=20)
    value = models.TextField()
