from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(model_name="analysis", name="findings"),
        migrations.AddField(
            model_name="analysis", name="found", field=models.JSONField(default=dict)
        ),
        migrations.AddField(
            model_name="analysis", name="sketched", field=models.PositiveIntegerField(default=0)
        ),
    ]
