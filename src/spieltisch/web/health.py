"""For a monitor or a load balancer."""

import logging

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from spieltisch.web.live.relay import relay
from spieltisch.web.tables.models import Table

log = logging.getLogger(__name__)


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        Table.objects.exists()
    except Error as error:
        log.error("the database does not answer: %s", error)
        return JsonResponse({"status": "no database"}, status=503)
    # Play goes on without Redis, so that is no reason to take a process out of service.
    return JsonResponse({"status": "no redis" if relay.is_cut_off else "ok"})
