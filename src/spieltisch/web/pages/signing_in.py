"""The page on which a code or a recovery link makes this device a player's."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from spieltisch.web.common.browsers import BROWSER_COOKIE, browser_in
from spieltisch.web.common.errors import RequestError
from spieltisch.web.pages.account import visiting
from spieltisch.web.pages.html import render
from spieltisch.web.players import devices, passes


def sign_in(request: HttpRequest) -> HttpResponse:
    typed, problem = request.POST.get("code", ""), None
    if request.method == "POST":
        try:
            return _use(request, typed)
        except RequestError as error:
            problem = error
    for_a_table = onward(request).startswith(("/t/", "/join/"))
    return render(request, "account/sign_in", code=typed, problem=problem, for_a_table=for_a_table)


def _use(request: HttpRequest, typed: str) -> HttpResponse:
    found, device, how = passes.find_pass(typed), visiting(request), request.POST.get("how")
    if device and not device.lender_id and device.player != found.player and not how:
        return render(request, "account/merge", code=typed, new=found.player, old=device.player)
    browser = devices.sign_in(browser_in(request.COOKIES), found, borrowed=how != "merge")
    request.COOKIES[BROWSER_COOKIE] = browser
    response = redirect(onward(request))
    if found.player.language and how != "borrow":
        name, age = settings.LANGUAGE_COOKIE_NAME, settings.LANGUAGE_COOKIE_AGE
        response.set_cookie(name, found.player.language, max_age=age)
    return response


def onward(request: HttpRequest) -> str:
    address = request.GET.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours else "/"
