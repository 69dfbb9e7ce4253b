import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="StandingOrder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=40)),
                ("slot", models.CharField(max_length=20)),
                ("terms", models.JSONField()),
                ("version", models.PositiveIntegerField()),
                ("played", models.PositiveIntegerField()),
                ("settled", models.IntegerField(default=-1)),
                ("lapse", models.JSONField(null=True)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.seat",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
                "unique_together": {("seat", "slot")},
            },
        ),
    ]
