"""What every template can call. docs/contributing.md says what the page's script does with it."""

from collections.abc import Mapping
from typing import Any

import msgspec
from markupsafe import Markup, escape

from spieltisch.core.refusals import IllegalAction, Refusal
from spieltisch.core.values import Action


def json(value: object) -> str:
    return msgspec.json.encode(value, enc_hook=str).decode()  # the hook is for Markup


def move(action: Action | Mapping[str, Any]) -> Markup:
    return Markup(f'data-move="{escape(json(action))}"')


def command(name: str, /, **payload: object) -> Markup:
    return Markup(f'data-command="{escape(name)}" data-payload="{escape(json(payload))}"')


def look(**changes: object) -> Markup:
    return Markup(f'data-look="{escape(json(changes))}"')


def why(refusal: Refusal | IllegalAction | str | None) -> Markup:
    if not refusal:
        return Markup()
    rule = getattr(refusal, "rule", None) or ""
    return Markup(f'aria-disabled="true" data-tip="{escape(refusal)}" data-rule="{escape(rule)}"')


def term(word: str, explanation: str, rule: str = "") -> Markup:
    tip = f'data-tip="{escape(explanation)}" data-rule="{escape(rule)}"'
    return Markup(f'<button type="button" class="term" {tip}>{escape(word)}</button>')


def icon(name: str) -> Markup:
    use = f'<use href="/static/icons.svg#{escape(name)}"/>'
    return Markup(f'<svg class="icon" aria-hidden="true">{use}</svg>')
