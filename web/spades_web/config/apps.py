"""Django's view of the site: one `models` package, whose tables go by several app labels."""

import sys
from types import ModuleType
from typing import Final

from django.apps import AppConfig, apps
from django.conf import settings

_NAMED_BY_MIGRATIONS: Final = {
    "accounts": "spades_web.models.accounts",
    "clubs": "spades_web.models.clubs",
    "contests": "spades_web.models.contests",
}
"""Each 0001_initial imports `spades_web.NAME.models`, and a released migration is never edited."""


class Site(AppConfig):
    name = "spades_web"

    def ready(self) -> None:
        for label in settings.MIGRATION_MODULES:  # Or `dumpdata` would pass over their tables.
            apps.get_app_config(label).models_module = self.models_module
        for name, module in _NAMED_BY_MIGRATIONS.items():
            package = ModuleType(f"{self.name}.{name}")
            vars(package)["models"] = sys.modules[f"{package.__name__}.models"] = sys.modules[
                module
            ]
            vars(self.module)[name] = sys.modules[package.__name__] = package
