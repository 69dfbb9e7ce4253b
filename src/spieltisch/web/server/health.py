"""For a monitor or a load balancer."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from spieltisch.web.database.health import health as database
from spieltisch.web.live.relay import relay


@require_safe
async def health(request: HttpRequest) -> JsonResponse:
    if cause := await database.check():
        return JsonResponse({"status": "no database", "cause": cause}, status=503)
    # Play goes on without Redis, so that is no reason to take a process out of service.
    return JsonResponse({"status": "no redis" if relay.is_cut_off else "ok"})
