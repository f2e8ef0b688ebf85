from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from .editing import save_ladder
from .models import Ladder


@admin.register(Ladder)
class LadderAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("slug", "name", "paused")
    fields = (
        "name",
        "slug",
        "description",
        "paused",
        "rule_options",
        "decision_ms",
        "reserve_ms",
        "startup_ms",
    )

    def save_model(self, request: HttpRequest, obj: Ladder, form: Any, change: bool) -> None:
        save_ladder(obj)
