from django.urls import include, path

from .upkeep.health import health

urlpatterns = [
    path("api/v1/", include("spades_web.api.urls")),
    path("health/", health),
]
