import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import spieltisch.web.tables.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=spieltisch.web.tables.models.new_id,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("game", models.CharField(max_length=40)),
                ("purpose", models.CharField(default="play", max_length=10)),
                ("record", models.JSONField()),
                ("lesson", models.CharField(default="", max_length=40)),
                ("deal", models.CharField(default="", max_length=10)),
                ("hints", models.BooleanField(default=True)),
                (
                    "host_token",
                    models.CharField(
                        default=spieltisch.web.tables.models.new_token, max_length=40, unique=True
                    ),
                ),
                (
                    "invitation",
                    models.CharField(
                        default=spieltisch.web.tables.models.new_token, max_length=40, unique=True
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("restored", models.DateTimeField(null=True)),
                ("started", models.BooleanField(default=True)),
                ("hurry", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("to_act", models.SmallIntegerField(null=True)),
                ("waits_for_bot", models.BooleanField(default=False)),
                ("changed", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "rematch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plans",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.TextField()),
                ("kind", models.CharField(max_length=10)),
                ("level", models.CharField(default="", max_length=10)),
                (
                    "token",
                    models.CharField(
                        default=spieltisch.web.tables.models.new_token, max_length=40, unique=True
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "ordering": ("number",),
            },
        ),
        migrations.CreateModel(
            name="Row",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("seat", models.SmallIntegerField(null=True)),
                ("data", models.JSONField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "ordering": ("version",),
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("name", models.TextField()),
                ("text", models.TextField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Key",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("browser", models.CharField(max_length=40)),
                ("token", models.CharField(max_length=40)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keys",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("waits_for_bot", True)), fields=["changed"], name="bots_due"
            ),
        ),
        migrations.AlterUniqueTogether(
            name="seat",
            unique_together={("table", "number")},
        ),
        migrations.AlterUniqueTogether(
            name="row",
            unique_together={("table", "version")},
        ),
        migrations.AlterUniqueTogether(
            name="key",
            unique_together={("browser", "table", "token")},
        ),
    ]
