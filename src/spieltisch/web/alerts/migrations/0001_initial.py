import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Alert",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tables.seat",
                    ),
                ),
                ("token", models.CharField(max_length=40)),
                ("service", models.TextField()),
                ("recipient", models.TextField()),
                ("language", models.CharField(max_length=10)),
                ("settled", models.IntegerField()),
            ],
        ),
    ]
