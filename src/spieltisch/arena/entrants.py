"""The bots that can be entered: a level, or a class of one's own as `module:Class(arguments)`."""

import ast
import importlib
import inspect
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from spieltisch.catalog import bot
from spieltisch.core.bots import LEVELS, Bot

LONGEST_ENTRY = 1000


class ArenaError(Exception):
    """Why the games cannot be played."""


def find_bot(entry: str) -> Callable[[int], Bot]:
    """What makes that bot from a seed."""
    if len(entry) > LONGEST_ENTRY:
        raise ArenaError(f"{entry[:40]!r}… is longer than {LONGEST_ENTRY:,} characters.")
    if not entry.isprintable():
        raise ArenaError(f"{entry!r} has a line break or another control character.")
    name, bracket, rest = entry.partition("(")
    level = name.strip().lower()
    if level not in LEVELS and not all(name.rpartition(":")):
        raise ArenaError(f"There is no bot {entry!r}; give {', '.join(LEVELS)} or module:Class.")
    try:
        if level in LEVELS:
            if bracket:
                raise ArenaError("a level takes no arguments.")
            return lambda seed: bot(level, seed=seed)
        # Read first, so that nothing is imported for an entry that is refused anyway.
        positional, named = _read_arguments(bracket + rest or "()")
        kind = _find_class(name.strip())
        if _wants_seed(kind, positional, named):
            return lambda seed: kind(*positional, **named, seed=seed)
        return lambda seed: kind(*positional, **named)
    except ArenaError as error:
        raise ArenaError(f"{entry}: {error}") from None


def _read_arguments(text: str) -> tuple[list[Any], dict[str, Any]]:
    """They are parsed and never run."""
    source = f"_{text}"
    try:
        call = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        call = None
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
        raise ArenaError("the arguments must be written as in Class(n=60, style='bold').")

    def literal(node: ast.expr) -> Any:
        try:
            return ast.literal_eval(node)
        except (ValueError, TypeError, ArithmeticError, RecursionError):
            given = ast.get_source_segment(source, node)
            message = f"{given} is no literal, such as 60, 0.5, 'text', True, None or [1, 2]."
            raise ArenaError(message) from None

    named: dict[str, Any] = {}
    for keyword in call.keywords:
        if keyword.arg is None:
            raise ArenaError("name each argument, as in Class(n=60).")
        if keyword.arg in named:
            raise ArenaError(f"{keyword.arg} is given twice.")
        named[keyword.arg] = literal(keyword.value)
    return list(map(literal, call.args)), named


def _find_class(name: str) -> type:
    module_name, _colon, class_name = name.rpartition(":")
    module_name = ".".join(Path(module_name.removesuffix(".py")).parts)  # as a shell completes it
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise ArenaError(f"{module_name} cannot be imported: {describe(error)}") from None
    kind = getattr(module, class_name, None)
    if not isinstance(kind, type):
        raise ArenaError(f"{module_name} has no class {class_name}.")
    if not callable(getattr(kind, "choose", None)):
        raise ArenaError(f"{class_name} has no method choose(view).")
    return kind


def _wants_seed(kind: type, positional: list[Any], named: dict[str, Any]) -> bool:
    """Whether the class has a `seed` that these arguments leave open. They must fit it."""
    signature = inspect.signature(kind)
    try:
        given = signature.bind_partial(*positional, **named).arguments
        wanted = "seed" in signature.parameters and "seed" not in given
        signature.bind(*positional, **named, **({"seed": 0} if wanted else {}))
    except TypeError as error:
        takes = ", ".join(signature.parameters) or "no arguments"
        raise ArenaError(f"{error}; {kind.__name__} takes {takes}.") from None
    return wanted


def describe(error: BaseException) -> str:
    """The exception and where it was raised, in one line."""
    text = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    place = traceback.extract_tb(error.__traceback__)[-1]
    if place.filename.startswith("<"):  # inside the import system
        return text
    return f"{text} ({Path(place.filename).name}, line {place.lineno})"
