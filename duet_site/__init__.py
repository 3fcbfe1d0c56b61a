"""Wiring: settings, routes, Celery and the `duet` command."""

from duet_site.celery import app as celery_app

__all__ = ["celery_app"]
