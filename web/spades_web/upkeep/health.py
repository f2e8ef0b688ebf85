"""The route that a load balancer or a container's health check asks."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from ..matches.models import Match
from ..submissions.models import Submission
from ..work.fleet import live_workers
from ..work.models import UNFINISHED


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """200 while the site can reach its database. Having no workers does not make it unwell."""
    try:
        counts = {
            "workers": live_workers().count(),
            "matches": Match.objects.filter(status__in=UNFINISHED).count(),
            "submissions": Submission.objects.filter(status__in=UNFINISHED).count(),
        }
    except Error:
        return JsonResponse({"status": "the database does not answer"}, status=503)
    return JsonResponse({"status": "ok", **counts})
