"""The routes that a load balancer, a container's health check and Prometheus ask."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, generate_latest

from ..inputs import number_in
from ..queries.access import is_staff
from ..queries.audit.progress import stalled_work
from ..queries.health import TROUBLES, troubles
from ..queries.metrics import ArenaMetrics
from ..queries.workers import workload


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """With `only=site` the workers are left out, since they may wait for the site to be well."""
    is_whole = request.GET.get("only") != "site"
    try:
        counts, found = workload(), troubles(with_workers=is_whole)
        is_stalled = is_whole and any(stalled_work())
    except Error:
        answer = {"status": "the database does not answer", "troubles": ["database"]}
        return JsonResponse(answer, status=503)
    causes = [TROUBLES[part] for part in found]
    if is_stalled and not found:  # Any other trouble is the cause.
        found.append("progress")
        causes.append("some work makes no progress, and `arena admin audit` says which")
    if counts["workers"] < (wanted := number_in(request.GET.get("workers")) or 0):
        found.append("workers")
        causes.append(f"{counts['workers']} of {wanted} workers are running")
    status = ", and ".join(causes) or "ok"
    return JsonResponse(
        {"status": status, **counts, "troubles": found}, status=503 if found else 200
    )


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token, sent = settings.ARENA_METRICS_TOKEN, request.headers.get("Authorization", "")
    if not (is_staff(request.user) or (token and constant_time_compare(sent, f"Bearer {token}"))):
        return HttpResponse(
            "Send ARENA_METRICS_TOKEN as a bearer token, or sign in as staff.\n",
            content_type="text/plain",
            status=401,
            headers={"WWW-Authenticate": "Bearer"},
        )
    registry = CollectorRegistry()
    registry.register(ArenaMetrics())
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)
