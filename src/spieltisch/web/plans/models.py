from django.db import models

from spieltisch.web.tables.models import Table


class Notes(models.Model):
    """What is kept on an analysis board, which is a table of the purpose `PLAN` or `STUDY`."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    tree = models.JSONField()
    """A `tree.Tree`."""
