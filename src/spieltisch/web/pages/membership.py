"""The door of a server for members only."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from spieltisch.core.refusals import SetupError
from spieltisch.core.setup import LONGEST_NAME, check_new_name
from spieltisch.web.common.browsers import browser_in
from spieltisch.web.common.errors import RequestError
from spieltisch.web.pages.account import visitor
from spieltisch.web.pages.html import render
from spieltisch.web.pages.signing_in import onward
from spieltisch.web.players import identity, members


def join(request: HttpRequest) -> HttpResponse:
    player, problem = visitor(request), None
    if not settings.MEMBERS_ONLY or (player and player.is_member):
        return redirect(onward(request))
    name = request.POST.get("name", player.name if player else "")
    typed = request.POST.get("invitation", "")
    if request.method == "POST":
        try:
            members.check_invitation(typed)
            fields = {"name": check_new_name(name, []), "is_member": True}
            identity.change(identity.player_for(browser_in(request.COOKIES)), **fields)
            return redirect(onward(request))
        except (RequestError, SetupError) as error:
            problem = error
    context = {"name": name, "invitation": typed, "onward": onward(request), "problem": problem}
    return render(
        request, "account/membership", is_known=bool(player), longest_name=LONGEST_NAME, **context
    )
