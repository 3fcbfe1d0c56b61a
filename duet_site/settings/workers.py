"""Celery. Redis only wakes workers, so nothing waits on it or retries."""

from duet_site.settings.choices import DUET_SWEEP, REDIS_URL

CELERY_BROKER_URL = REDIS_URL
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 5, "socket_connect_timeout": 5}
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_DB_REUSE_MAX = 100_000
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # in memory: the timers are in the database
CELERY_BEAT_SCHEDULE = {"sweep": {"task": "games.tasks.sweep", "schedule": DUET_SWEEP}}
