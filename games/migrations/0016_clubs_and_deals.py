import datetime
import django.db.models.deletion
import django.utils.timezone
import games.models.team
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_indexes_for_sweeps"),
    ]

    operations = [
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("words", models.JSONField()),
                ("language", models.CharField(default="en", max_length=8)),
                ("key_a", models.CharField(max_length=25)),
                ("key_b", models.CharField(max_length=25)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="percent",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="twin",
            field=models.PositiveIntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="player",
            name="digest",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="game",
            name="map",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="games.map",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="team",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="games.team",
            ),
        ),
        migrations.AlterField(
            model_name="outbound",
            name="kind",
            field=models.CharField(
                choices=[
                    ("answer", "Answer"),
                    ("sign-in", "Sign In"),
                    ("turn", "Turn"),
                    ("news", "News"),
                    ("reminder", "Reminder"),
                    ("nudge", "Nudge"),
                    ("whisper", "Whisper"),
                    ("notice", "Notice"),
                    ("invitation", "Invitation"),
                    ("probe", "Probe"),
                    ("report", "Report"),
                    ("overview", "Overview"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="question",
            name="topic",
            field=models.CharField(
                choices=[
                    ("moves", "Moves"),
                    ("commands", "Commands"),
                    ("pass-on", "Pass On"),
                    ("start", "Start"),
                    ("invitation", "Invitation"),
                    ("resend", "Resend"),
                    ("alias", "Alias"),
                    ("address", "Address"),
                    ("move-back", "Move Back"),
                    ("computer", "Computer"),
                    ("newcomer", "Newcomer"),
                    ("found-club", "Found Club"),
                    ("join-club", "Join Club"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.models.team.new_code, max_length=32, unique=True
                    ),
                ),
                ("join_code", models.CharField(max_length=16, unique=True)),
                ("name", models.CharField(max_length=40)),
                ("next_deal_at", models.DateTimeField(db_index=True, null=True)),
                ("round_length", models.DurationField(default=datetime.timedelta(days=14))),
                ("season_length", models.PositiveSmallIntegerField(default=8)),
                ("turns", models.PositiveSmallIntegerField(default=9)),
                ("mistakes", models.PositiveSmallIntegerField(default=9)),
                ("house_rules", models.JSONField(default=list)),
                ("pack", models.CharField(default="standard", max_length=16)),
                ("own_words", models.JSONField(default=list)),
                ("language", models.CharField(default="en", max_length=8)),
                (
                    "organiser",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="organised",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="outbound",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="deal",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="games.deal",
            ),
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("season", models.PositiveIntegerField()),
                ("dealt_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deadline", models.DateTimeField()),
                ("closed_at", models.DateTimeField(null=True)),
                ("wake_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="games.club",
                    ),
                ),
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="round",
                        to="games.deal",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="round",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="games.round",
            ),
        ),
        migrations.CreateModel(
            name="Witness",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("earlier_mailboxes", models.TextField(blank=True, default="")),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="witnesses",
                        to="games.deal",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="witnessed",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("joined", "Joined"),
                            ("left", "Left"),
                            ("removed", "Removed"),
                        ],
                        max_length=8,
                    ),
                ),
                ("invited_as", models.CharField(blank=True, max_length=254)),
                ("invite_at", models.DateTimeField(db_index=True, null=True)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("left_at", models.DateTimeField(null=True)),
                ("sits_out", models.BooleanField(default=False)),
                ("sat_in_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="games.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "stays_with",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "player"), name="one_member")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("club", "number"), name="one_round"),
        ),
        migrations.AddConstraint(
            model_name="witness",
            constraint=models.UniqueConstraint(fields=("deal", "player"), name="one_witness"),
        ),
    ]
