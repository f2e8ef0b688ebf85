"""The site's two halves."""

from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("spades_web.api.urls")),
    path("", include("spades_web.pages.urls")),
]

handler404 = "spades_web.pages.errors.not_found"
handler500 = "spades_web.pages.errors.server_error"
