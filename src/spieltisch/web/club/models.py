"""A result is a copy, so that it outlives its table."""

from typing import ClassVar

from django.db import models

from spieltisch.web.players.models import Player, new_id
from spieltisch.web.tables.models import Table


class Result(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="result")
    game = models.CharField(max_length=40)
    name = models.TextField(default="")
    finished = models.DateTimeField(db_index=True)
    rated = models.BooleanField(default=False)
    by_hand = models.BooleanField(default=False)


class Entry(models.Model):
    """One seat's part in a result: a player's, a bot's or a guest's."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="entries")
    name = models.TextField()
    """Empty once its player is deleted."""
    level = models.CharField(max_length=10, default="")
    place = models.PositiveSmallIntegerField()
    score = models.IntegerField()
    has_left = models.BooleanField(default=False)
    points = models.FloatField(null=True)
    """For the season, if the result counts there."""
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    """In a rated game, the rating before it."""


class Rating(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    game = models.CharField(max_length=40)
    mu = models.FloatField(default=25)
    sigma = models.FloatField(default=25 / 3)
    games = models.PositiveIntegerField(default=0)

    class Meta:
        unique_together = (("player", "game"),)
        indexes: ClassVar = [models.Index(fields=["game", "-mu"], name="best_rated")]


class Standing(models.Model):
    """It follows from the entries, and is kept so that the club's page adds nothing up."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="standings", db_index=False)
    season = models.CharField(max_length=7)
    points = models.FloatField(default=0)
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        unique_together = (("player", "season"),)
        indexes: ClassVar = [models.Index(fields=["season", "-points", "games"], name="leading")]
