from django.db import models

from spieltisch.web.tables.models import Table


class Analysis(models.Model):
    """What the computer has found at a table so far. It can always be worked out again."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    wanted = models.PositiveIntegerField(default=0)
    """How many of the game's actions are to be examined."""
    digest = models.CharField(max_length=64, default="")
    """Of those actions and the release, so that an undo or a new bot is noticed."""
    sketched = models.PositiveIntegerField(default=0)
    """Up to where the graph has its first rough outline."""
    done = models.PositiveIntegerField(default=0)
    found = models.JSONField(default=dict)
    """An `examining.Found`."""
    failed = models.BooleanField(default=False)

    @property
    def is_due(self) -> bool:
        return self.done < self.wanted and not self.failed
