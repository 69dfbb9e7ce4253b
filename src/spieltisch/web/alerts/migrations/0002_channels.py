from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def hand_to_players(apps: Any, editor: Any) -> None:
    """A seat's alert becomes one of the player who has that seat."""

    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    for alert in rows("alerts.Alert").filter(token=models.F("seat__token")).order_by("seat"):
        seat = alert.seat
        tokens = [seat.token, *([seat.table.host_token] if seat.kind == "here" else [])]
        keys = rows("tables.Key").filter(table_id=seat.table_id, token__in=tokens).order_by("id")
        if player_id := seat.player_id or keys.values_list("player", flat=True).first():
            rows("players.Player").filter(id=player_id).update(language=alert.language)
            rows("alerts.Channel").get_or_create(
                player_id=player_id, service=alert.service, recipient=alert.recipient
            )
            rows("alerts.Told").get_or_create(
                player_id=player_id, table_id=seat.table_id, defaults={"version": alert.settled}
            )
            rows("tables.Table").filter(id=seat.table_id).update(alerted=-1)
    if editor.connection.vendor == "postgresql":  # it alters no table that has checks pending
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        editor.execute("SET CONSTRAINTS ALL DEFERRED")


class Migration(migrations.Migration):
    dependencies = [
        ("alerts", "0001_initial"),
        ("players", "0001_initial"),
        ("tables", "0002_players"),
    ]

    operations = [
        migrations.CreateModel(
            name="Channel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("service", models.TextField()),
                ("recipient", models.TextField()),
                ("push", models.JSONField(null=True)),
                ("failed", models.DateTimeField(null=True)),
                (
                    "device",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.device",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="channels",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
                "unique_together": {("player", "service", "recipient")},
            },
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.TextField()),
                ("text", models.TextField()),
                ("path", models.TextField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("due", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "channel",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="alerts.channel",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Told",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.IntegerField(default=-1)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "unique_together": {("player", "table")},
            },
        ),
        migrations.RunPython(hand_to_players),
        migrations.DeleteModel(
            name="Alert",
        ),
    ]
