from collections import defaultdict
from datetime import timedelta
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def make_players(apps: Any, editor: Any) -> None:
    """Each browser becomes a player's one device, named as in the latest seat of their own."""

    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    expiry = django.utils.timezone.now() + timedelta(days=400)
    tables, keys = rows("tables.Table"), defaultdict(list)
    for key in rows("tables.Key").order_by("id"):
        keys[key.browser].append(key)
    for browser, held in keys.items():
        player = rows("players.Player").create()
        rows("players.Device").create(session_key=browser, player=player, expire_date=expiry)
        rows("tables.Key").filter(id__in=[key.id for key in held]).update(player=player)
        games = tables.filter(keys__player=player, purpose="play").distinct().order_by("created")
        tokens = {key.token for key in held}
        for table_id, host_token, version, _created in games.values_list(
            "id", "host_token", "version", "created"
        ):
            mine = [
                seat
                for seat in rows("tables.Seat").filter(table_id=table_id)
                if seat.token in tokens or (seat.kind == "here" and host_token in tokens)
            ]
            # The first release had these links on the table's page.
            for token in {seat.token for seat in mine} | ({host_token} & tokens):
                rows("players.Seen").create(device_id=browser, player=player, secret=token)
            if len(mine) == 1:
                player.name = mine[0].name
                rows("tables.Seat").filter(id=mine[0].id, player=None).update(player=player)
            said = rows("tables.Message").filter(table_id=table_id)
            read = said.aggregate(last=models.Max("id", default=0))["last"]
            rows("tables.Visit").create(
                player=player, table_id=table_id, version=version, message=read
            )
        player.save()
    tables.update(since=models.F("changed"), alerted=models.F("version"))
    last = rows("tables.Row").filter(
        table=models.OuterRef("id"), version=models.OuterRef("version")
    )
    may_ask = models.Exists(last.filter(kind__in=("request", "answer", "hint")))
    for table_id in list(tables.filter(may_ask, purpose="play").values_list("id", flat=True)):
        for row in rows("tables.Row").filter(table_id=table_id).order_by("-version").iterator():
            if row.kind == "request":
                tables.filter(id=table_id).update(asked=row.created)
            if row.kind != "hint" and not (row.kind == "answer" and row.data["agrees"]):
                break
    if editor.connection.vendor == "postgresql":  # it alters no table that has checks pending
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        editor.execute("SET CONSTRAINTS ALL DEFERRED")


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("host", models.TextField()),
                ("declined", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Uptime",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.DateTimeField()),
                ("end", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("message", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.AlterUniqueTogether(name="key", unique_together=set()),
        migrations.AddField(
            model_name="key",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="keys",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="message",
            name="kind",
            field=models.CharField(default="", max_length=10),
        ),
        migrations.AddField(
            model_name="message",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="messages",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seats",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="alerted",
            field=models.IntegerField(default=-1),
        ),
        migrations.AddField(
            model_name="table",
            name="asked",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="listed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="move_hours",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="name",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="table",
            name="rated",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="reminders",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="shuffled",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="since",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("alerted__lt", models.F("version"))),
                fields=["id"],
                name="alerts_due",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("move_hours__isnull", False), ("to_act__isnull", False)),
                fields=["id"],
                name="timed",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("asked__isnull", False)), fields=["asked"], name="asking"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("listed", True), ("started", False)),
                fields=["created"],
                name="open_tables",
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="invitations",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="invitations",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="visit",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="visits",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="visit",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="visits",
                to="tables.table",
            ),
        ),
        migrations.RunPython(make_players),
        migrations.RemoveField(model_name="key", name="browser"),
        migrations.AlterField(
            model_name="key",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="keys",
                to="players.player",
            ),
        ),
        migrations.AlterUniqueTogether(name="key", unique_together={("player", "table", "token")}),
        migrations.AlterUniqueTogether(
            name="invitation",
            unique_together={("player", "table")},
        ),
        migrations.AlterUniqueTogether(
            name="visit",
            unique_together={("player", "table")},
        ),
    ]
