"""What every part of a server does first."""

import os
import sys

import django

from spades_arena.errors import UsageError


def start_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "spades_web.config.settings"
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The other cores are for matches.
    try:
        django.setup()
    except UsageError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
