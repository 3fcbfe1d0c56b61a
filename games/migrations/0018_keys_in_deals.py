from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0017_fill_deals")]
    operations = [
        migrations.AlterField(
            "game", "deal", models.ForeignKey("games.deal", models.PROTECT, related_name="games")
        ),
        *(migrations.RemoveField("game", name) for name in ("words", "language", "key_a", "key_b")),
    ]
