"""The services that whoever runs the server allows, each an Apprise URL.

A player fills one blank in it at most, which lies after the host and can hold none of a URL's
punctuation. So no player chooses where the server connects.
"""

import os
import re
from dataclasses import dataclass, replace
from functools import cache
from urllib.parse import quote

from django.core.exceptions import ImproperlyConfigured

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import RequestError

PREFIX = "SPIELTISCH_ALERT_"
LONGEST_RECIPIENT = 120
EMAIL, NAME = "{email}", "{name}"
SHAPES = {
    EMAIL: r"\w[\w.+-]*@([a-z0-9][a-z0-9-]*\.)+[a-z][a-z0-9-]+",
    NAME: r"[\w-]+",
    "": "",
}
EXAMPLES = {EMAIL: "ann@example.org", NAME: "12345678901", "": ""}
TELEGRAM_ID = r"-?[0-9]{1,20}"
# Apprise hands these plain text as it is, and they read Markdown in it all the same.
READ_MARKDOWN = ("Discord", "Guilded", "Mattermost", "Zulip")


@dataclass(frozen=True)
class Service:
    key: str
    url: str
    kind: str = ""
    """Apprise's name for it."""

    @property
    def blank(self) -> str:
        return next(blank for blank in SHAPES if blank in self.url)

    @property
    def is_email(self) -> bool:
        return self.blank == EMAIL

    @property
    def is_telegram(self) -> bool:
        return self.kind == "Telegram" and self.blank == NAME

    @property
    def title(self) -> str:
        return _("E-mail") if self.key == "EMAIL" else self.key.replace("_", " ").title()

    def check_recipient(self, recipient: str) -> None:
        # Telegram takes a name only for a public channel, and a person would never hear of it.
        if self.is_telegram and not re.fullmatch(TELEGRAM_ID, recipient):
            raise RequestError(
                _("Telegram needs your numeric id, such as 123456789, not your name.")
            )
        self.url_for(recipient)

    def as_text(self, name: str) -> str:
        """So that the service makes no link, mention or markup of it."""
        name = re.sub(r"[@<]|[\]:.](?=\S)", "\\g<0>\N{ZERO WIDTH SPACE}", name)
        if self.kind in READ_MARKDOWN and "format=markdown" not in self.url:  # or Apprise escapes
            return re.sub(r"[\\`*_~|\[\]()>#-]", r"\\\g<0>", name)
        return name

    def url_for(self, recipient: str) -> str:
        fits = len(recipient) <= LONGEST_RECIPIENT and re.fullmatch(
            SHAPES[self.blank], recipient, re.ASCII | re.IGNORECASE
        )
        if fits:
            return self.url.replace(self.blank, quote(recipient, safe=""))
        if self.is_email:
            raise RequestError(_("That is not an e-mail address."))
        raise RequestError(_("Give your name or number at that service: letters, digits, - and _."))


@cache
def allowed_services() -> dict[str, Service]:
    urls = {name: url.strip() for name, url in os.environ.items() if name.startswith(PREFIX)}
    services = [_checked(name, url) for name, url in sorted(urls.items()) if url]
    return {service.key: service for service in services}


def _checked(variable: str, url: str) -> Service:
    from apprise import Apprise  # slow to import, and most servers have no alerts

    service = Service(variable.removeprefix(PREFIX), url)
    if re.findall(r"\{.*?\}", url) not in ([], [EMAIL], [NAME]):
        raise ImproperlyConfigured(f"{variable} can have one blank: {EMAIL} or {NAME}.")
    if service.blank and not re.match(r"\w+://[^/?{]+[/?]", url):
        raise ImproperlyConfigured(f"{variable} must have its blank after the host.")
    if not (plugin := Apprise.instantiate(service.url_for(EXAMPLES[service.blank]))):
        raise ImproperlyConfigured(f"{variable} is not a URL that Apprise can use.")
    return replace(service, kind=str(plugin.service_name))
