"""The cookie that holds the key of a browser's session."""

import re
from collections.abc import Mapping

BROWSER_COOKIE = "spieltisch_browser"


def browser_in(cookies: Mapping[str, str]) -> str:
    """Its secret, or "" if it has none yet."""
    secret = cookies.get(BROWSER_COOKIE, "")
    return secret if re.fullmatch("[0-9a-f]{40}", secret) else ""
