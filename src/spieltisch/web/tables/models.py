"""The database. A game is its table's record and then its rows, which are only ever added."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import Missing
from spieltisch.web.database.transactions import storing
from spieltisch.web.players.models import Player


def new_id() -> str:
    return secrets.token_hex(16)


def new_token() -> str:
    return secrets.token_hex(20)


class Table(models.Model):
    class Purpose(models.TextChoices):
        PLAY = "play"
        PLAN = "plan"
        LESSON = "lesson"
        STUDY = "study"  # a game played elsewhere, on an analysis board of its own
        PUZZLE = "puzzle"

    class Deal(models.TextChoices):
        """Whether somebody can know the deal, and how."""

        UNKNOWN = ""
        FILE = "file"
        GAME = "game"  # played on from a position of another table
        LESSON = "lesson"
        NUMBER = "number"
        SAVED = "saved"
        REOPENED = "reopened"

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    game = models.CharField(max_length=40)
    purpose = models.CharField(max_length=10, default=Purpose.PLAY)
    record = models.JSONField()
    """The saved game that the table began with; for a plan, a `history.Sample` of its source."""
    source = models.ForeignKey("self", models.CASCADE, null=True, related_name="plans")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    name = models.TextField(default="")
    lesson = models.CharField(max_length=40, default="")
    deal = models.CharField(max_length=10, default=Deal.UNKNOWN)
    hints = models.BooleanField(default=True)
    listed = models.BooleanField(default=False)
    """Anybody may find it and take a seat, until it starts."""
    shuffled = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    move_hours = models.PositiveSmallIntegerField(null=True)
    """The time for each move, if there is one."""
    host_token = models.CharField(max_length=40, unique=True, default=new_token)
    invitation = models.CharField(max_length=40, unique=True, default=new_token)
    created = models.DateTimeField(default=timezone.now)
    restored = models.DateTimeField(null=True)
    """When a backup or a fresh start last replaced its rows, which ends any cached position."""
    started = models.BooleanField(default=True)
    hurry = models.BooleanField(default=False)
    """Bots move without a pause until a person next moves."""
    revision = models.PositiveIntegerField(default=0)
    """Rises with whatever changes the page, chat included."""

    # These follow from the rows, and are kept so that lists of tables need no replay.
    version = models.PositiveIntegerField(default=0)
    to_act = models.SmallIntegerField(null=True)
    waits_for_bot = models.BooleanField(default=False)
    changed = models.DateTimeField(default=timezone.now)
    since = models.DateTimeField(default=timezone.now)
    """When the time for the present move began to run."""
    asked = models.DateTimeField(null=True)
    """When the open request to undo was made."""

    reminders = models.PositiveSmallIntegerField(default=0)
    """How many have been given for the present move."""
    alerted = models.IntegerField(default=-1)
    """Up to this version, nobody is left to alert."""

    class Meta:
        indexes: ClassVar = [
            models.Index(
                fields=["changed"], condition=models.Q(waits_for_bot=True), name="bots_due"
            ),
            models.Index(
                fields=["id"],
                condition=models.Q(alerted__lt=models.F("version")),
                name="alerts_due",
            ),
            models.Index(
                fields=["id"],
                condition=models.Q(move_hours__isnull=False, to_act__isnull=False),
                name="timed",
            ),
            models.Index(fields=["asked"], condition=models.Q(asked__isnull=False), name="asking"),
            models.Index(
                fields=["created"],
                condition=models.Q(listed=True, started=False),
                name="open_tables",
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])


class Seat(models.Model):
    class Kind(models.TextChoices):
        HERE = "here"  # at the host's screen
        REMOTE = "remote"
        BOT = "bot"
        OPEN = "open"

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    name = models.TextField()
    kind = models.CharField(max_length=10)
    level = models.CharField(max_length=10, default="")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seats")
    """Whose result it is. In a rated game it stays theirs when they leave."""

    class Meta:
        ordering = ("number",)
        unique_together = (("table", "number"),)

    @property
    def is_person(self) -> bool:
        return self.kind in (self.Kind.HERE, self.Kind.REMOTE)


class Key(models.Model):
    """A token that a player has been given. It opens nothing once the token is replaced."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="keys", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="keys")
    token = models.CharField(max_length=40)

    class Meta:
        unique_together = (("player", "table", "token"),)


class Visit(models.Model):
    """How far a player has read a table's log and chat."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="visits", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="visits")
    version = models.PositiveIntegerField(default=0)
    message = models.PositiveBigIntegerField(default=0)

    class Meta:
        unique_together = (("player", "table"),)


class Invitation(models.Model):
    """To a known player, who finds it on their home page."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations")
    host = models.TextField()
    declined = models.BooleanField(default=False)

    class Meta:
        unique_together = (("player", "table"),)


class Row(models.Model):
    """`rows.py` has its kinds."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="rows", db_index=False)
    version = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    seat = models.SmallIntegerField(null=True)
    data = models.JSONField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("version",)
        # This is what makes double clicks and several processes safe.
        unique_together = (("table", "version"),)


class Message(models.Model):
    """A line of chat, said when the table stood at `version`."""

    class Kind(models.TextChoices):
        CHAT = ""
        NUDGE = "nudge"  # the text is the name of whoever is to move
        REMINDER = "reminder"  # likewise
        AWAY = "away"  # the text is the day, or empty on coming back

    kind = models.CharField(max_length=10, default=Kind.CHAT)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="messages")
    table = models.ForeignKey(Table, models.CASCADE, related_name="messages")
    version = models.PositiveIntegerField()
    name = models.TextField()
    text = models.TextField()
    created = models.DateTimeField(default=timezone.now)


class Uptime(models.Model):
    """A stretch in which some process was serving. Only such time counts against a player."""

    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)


class NoSuchTable(Missing):
    def __init__(self) -> None:
        super().__init__(_("There is no such table. Its host may have deleted it."))


@contextmanager
def locking(table_id: str) -> Iterator[None]:
    """A transaction in which the table is neither changed nor deleted by another."""
    with storing():
        if not Table.objects.select_for_update().filter(id=table_id).values_list("id"):
            raise NoSuchTable
        yield
