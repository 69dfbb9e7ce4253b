"""The API as a whole, and how its refusals become JSON."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError

from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import IllegalAction, SetupError, printable
from spieltisch.web.api.callers import Token
from spieltisch.web.api.routes import router
from spieltisch.web.common.errors import RequestError

api = NinjaAPI(
    title="Spieltisch",
    version="1",
    description="Send a seat's or the host's token as a bearer token. Without one, you watch.",
    auth=Token(),
    docs=Swagger(settings={"validatorUrl": None}),
    urls_namespace="api",
)
api.add_router("", router)


@api.exception_handler(RequestError)
def refused(request: HttpRequest, error: RequestError) -> HttpResponse:
    rule = {"rule": None} if error.status == 422 else {}
    body = {"message": str(error), **rule}
    return JsonResponse(body, status=error.status, headers=error.headers)


@api.exception_handler(IllegalAction)
def illegal(request: HttpRequest, error: IllegalAction) -> HttpResponse:
    return JsonResponse({"message": str(error), "rule": error.rule}, status=422)


@api.exception_handler(SetupError)
def cannot_start(request: HttpRequest, error: SetupError) -> HttpResponse:
    return refused(request, RequestError(error))


@api.exception_handler(HttpError)
def not_json(request: HttpRequest, error: HttpError) -> HttpResponse:
    return refused(request, RequestError(_("The body is not JSON.")))


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    field = printable(".".join(str(part) for part in first["loc"] if part != "payload"))
    message = _("The request is malformed at {field}: {detail}.")
    return refused(request, RequestError(message.format(field=field, detail=first["msg"])))


urlpatterns = [path("", api.urls)]
