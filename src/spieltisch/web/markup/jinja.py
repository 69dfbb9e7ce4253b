"""Jinja templates. They are compiled, which a move needs: it redraws parts of every open page."""

import operator
from collections.abc import Callable, MutableMapping
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from spieltisch.core import language
from spieltisch.web.markup import attributes
from spieltisch.web.markup.parts import Part

_FUNCTIONS: dict[str, Callable[..., object]] = {
    "command": attributes.command,
    "icon": attributes.icon,
    "json": attributes.json,
    "listing": language.listing,
    "look": attributes.look,
    "move": attributes.move,
    "number": language.number,
    "term": attributes.term,
    "translated": language.gettext,
    "why": attributes.why,
}


def _filled(message: str, values: dict[str, object]) -> Markup:
    return Markup(message % {name: _printed(value) for name, value in values.items()})


# As Jinja's new-style gettext, without its two calls through the context for each message.
_GETTEXT: dict[str, Callable[..., Markup]] = {
    "gettext": lambda text, **values: _filled(language.gettext(text), values),
    "ngettext": lambda one, many, num, **values: _filled(
        language.ngettext(one, many, num), values | {"num": num}
    ),
    "pgettext": lambda context, text, **values: _filled(language.pgettext(context, text), values),
}
_GETTEXT["_"] = _GETTEXT["gettext"]
_environments: dict[str, Environment] = {}


def _printed(value: object) -> str:
    """What `{{ value }}` gives. `escape` would first copy safe HTML into a new `Markup`."""
    if type(value) is Markup:
        return value
    if type(value) is Part:
        return value.__html__()
    return str(value) if type(value) is int else escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import _printed as escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        """A plain call. Jinja's own first asks the function whether it wants the context."""
        self.write("environment.invoke(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class _Environment(Environment):
    code_generator_class = _Compiler
    invoke = operator.call

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **(d or {})}  # its own ChainMap is slow to copy for each drawing


class Templates:
    """A package's `templates/NAME.jinja`. They can call `functions`, also as filters.

    They can extend and import those of the `others`, and call their functions.
    """

    def __init__(
        self, package: str, *others: "Templates", **functions: Callable[..., object]
    ) -> None:
        self._package = package
        self._functions: dict[str, Callable[..., object]] = functions
        for other in others:
            self._functions = functions = other._functions | functions
        packages = package, *(other._package for other in others)
        environment = _environments[package] = _Environment(
            loader=ChoiceLoader([PackageLoader(each) for each in packages]),
            autoescape=True,
            undefined=StrictUndefined,
            extensions=["jinja2.ext.i18n"],
            auto_reload=False,
            cache_size=-1,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        environment.newstyle_gettext = True  # type: ignore[attr-defined]
        environment.globals |= _FUNCTIONS | _GETTEXT | functions
        environment.filters |= _FUNCTIONS | functions

    def render(self, template: str, /, **context: object) -> Markup:
        return Markup(_render(self._package, template, context))

    def part(self, template: str, /, **context: object) -> Part:
        """As `render`, but only if a page lacks it. The context must be plain data."""
        return Part(_render, self._package, template, context)


def _render(package: str, template: str, context: dict[str, Any]) -> str:
    return _environments[package].get_template(f"{template}.jinja").render(context)
