"""Django's view of the site: one `models` package, whose tables go by several app labels."""

from django.apps import AppConfig, apps
from django.conf import settings


class Site(AppConfig):
    name = "spades_web"

    def ready(self) -> None:
        for label in settings.MIGRATION_MODULES:  # Or `dumpdata` would pass over their tables.
            apps.get_app_config(label).models_module = self.models_module
