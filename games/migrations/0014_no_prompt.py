from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0013_one_form_for_questions_and_copies")]
    operations = [
        migrations.RemoveField("question", "prompt"),
        migrations.AlterField("question", "phrases", models.JSONField(default=list)),
    ]
