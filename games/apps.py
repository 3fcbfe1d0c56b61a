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
