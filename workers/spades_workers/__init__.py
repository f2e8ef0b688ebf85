"""The Celery workers and the scheduling loop."""
