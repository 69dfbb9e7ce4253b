"""Web Push. A browser names the address, so only the browser makers' own are ever called."""

import base64
import re
from typing import Annotated, Any

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import RequestError
from spieltisch.web.players.keys import server_key

SERVICES = (
    r"https://(fcm\.googleapis\.com"  # Chrome and its kin
    r"|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+push\.apple\.com"
    r"|([a-z0-9-]+\.)+notify\.windows\.com)"
)
KEPT_SECONDS = 3 * 24 * 3600
"""By the push service, for a device that is switched off."""
PATIENCE = 10


class Gone(Exception):
    """The subscription has ended for good."""


class Keys(msgspec.Struct):
    p256dh: Annotated[str, msgspec.Meta(max_length=100)]
    auth: Annotated[str, msgspec.Meta(max_length=30)]


class Subscription(msgspec.Struct):
    endpoint: Annotated[str, msgspec.Meta(max_length=2000)]
    keys: Keys


def is_known_service(endpoint: str) -> bool:
    return bool(re.fullmatch(SERVICES + r"/[\w.~:/?=&%+-]*", endpoint, re.ASCII))


def read_subscription(sent: str) -> Subscription:
    try:
        subscription = msgspec.json.decode(sent, type=Subscription)
        point, auth = _decoded(subscription.keys.p256dh), _decoded(subscription.keys.auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        if (len(point), len(auth)) != (65, 16):
            raise ValueError
    except (ValueError, RecursionError):
        raise RequestError(_("The server did not understand that. Reload the page.")) from None
    if not is_known_service(subscription.endpoint):
        raise RequestError(_("This server does not know the push service of your browser."))
    return subscription


def private_key() -> str:
    def make() -> str:
        number = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
        return _encoded(number.to_bytes(32))

    return server_key("push", make)


def public_key() -> str:
    key = ec.derive_private_key(int.from_bytes(_decoded(private_key())), ec.SECP256R1())
    return _encoded(key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def send(endpoint: str, details: dict[str, Any], key: str, message: dict[str, str]) -> bool:
    """Whether the service has taken it. No error is passed on: it would quote the address."""
    import requests  # both are slow to import
    from pywebpush import WebPushException, webpush

    if not is_known_service(endpoint):
        raise Gone
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            webpush(
                {"endpoint": endpoint, "keys": details["keys"]},
                msgspec.json.encode(message).decode(),
                vapid_private_key=key,
                vapid_claims={"sub": f"https://{details['site']}"},
                ttl=KEPT_SECONDS,
                timeout=PATIENCE,
                requests_session=session,
            )
        except (WebPushException, requests.RequestException) as error:
            if getattr(error.response, "status_code", None) in (404, 410):
                raise Gone from None
            return False
    return True


def _encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")
