"""Tags and filters that every template has; docs/contributing.md describes them."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

import msgspec
from babel.dates import format_timedelta
from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from spieltisch.core import language
from spieltisch.core.refusals import IllegalAction, Refusal
from spieltisch.core.values import Action
from spieltisch.web.pages.links import qr_code

register = template.Library()
register.filter("number", language.number)
register.filter("listing", language.listing)
register.filter("translated", language.gettext)
register.filter("qr_code", qr_code)


@register.filter
def json(value: object) -> str:
    return msgspec.json.encode(value, enc_hook=str.__str__).decode()  # the hook is for SafeString


@register.filter
def ago(moment: datetime) -> str:
    since = min(moment - timezone.now(), -timedelta(seconds=1))  # the clock may have been set back
    return format_timedelta(since, add_direction=True, locale=language.current())


@register.simple_tag
def move(action: Action | Mapping[str, Any]) -> SafeString:
    return format_html('data-move="{}"', json(action))


@register.simple_tag
def command(name: str, /, **sent: object) -> SafeString:
    return format_html('data-command="{}" data-sent="{}"', name, json(sent))


@register.simple_tag
def look(**changes: object) -> SafeString:
    return format_html('data-look="{}"', json(changes))


@register.simple_tag
def why(refusal: Refusal | IllegalAction | str | None) -> SafeString:
    if not refusal:
        return SafeString()
    rule = getattr(refusal, "rule", None) or ""
    return format_html('aria-disabled="true" data-tip="{}" data-rule="{}"', refusal, rule)


@register.simple_tag
def term(word: str, explanation: str, rule: str = "") -> SafeString:
    markup = '<button type="button" class="term" data-tip="{}" data-rule="{}">{}</button>'
    return format_html(markup, explanation, rule, word)


@register.simple_tag
def icon(name: str) -> SafeString:
    markup = '<svg class="icon" aria-hidden="true"><use href="/static/icons.svg#{}"/></svg>'
    return format_html(markup, name)
