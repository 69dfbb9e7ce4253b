from django.db import models

from spieltisch.web.players.models import Player


class Solved(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    game = models.CharField(max_length=40)
    puzzle = models.CharField(max_length=40)

    class Meta:
        unique_together = (("player", "game", "puzzle"),)
