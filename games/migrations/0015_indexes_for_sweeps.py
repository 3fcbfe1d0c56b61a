import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_no_prompt"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="active_at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
        migrations.AddIndex(
            model_name="outbound",
            index=models.Index(
                condition=models.Q(("wake_at__isnull", False)),
                fields=["written_at", "kind", "wake_at"],
                name="outbound_by_kind",
            ),
        ),
    ]
