from importlib import import_module

from django.apps import AppConfig
from django.utils import translation as django_translation

from games.text import translation


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Duet by Mail"

    def ready(self) -> None:
        translation.backend = django_translation
        translation.active_language = django_translation.get_language
        translation.remembered.cache_clear()
        for module in ("playing", "looking", "teams", "preferences"):  # each declares commands
            import_module(f"games.inbound.commands.{module}")
