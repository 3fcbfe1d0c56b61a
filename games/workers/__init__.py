"""Getting the jobs done: by Celery if there is a broker, else on threads of this process."""
