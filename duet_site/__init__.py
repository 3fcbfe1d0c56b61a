"""Wiring: settings, routes, Celery and the `duet` command."""

from duet_site.celery import app as celery_app

__all__ = ["celery_app"]  # where `celery -A duet_site` and Django's tasks find it
__version__ = "2.0.0"
