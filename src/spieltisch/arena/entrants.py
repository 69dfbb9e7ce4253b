"""The bots that can be entered: a level, or a class of one's own as `module:Class`."""

import importlib
import inspect
import traceback
from collections.abc import Callable
from pathlib import Path

from spieltisch.catalog import bot
from spieltisch.core.bots import LEVELS, Bot


class ArenaError(Exception):
    """Why the games cannot be played."""


def find_bot(name: str) -> Callable[[int], Bot]:
    """What makes that bot from a seed."""
    if name.lower() in LEVELS:
        return lambda seed: bot(name.lower(), seed=seed)
    kind = _find_class(name)
    if "seed" in inspect.signature(kind).parameters:
        return lambda seed: kind(seed=seed)
    return lambda seed: kind()


def _find_class(name: str) -> type:
    module_name, _colon, class_name = name.rpartition(":")
    if not module_name or not class_name:
        raise ArenaError(f"There is no bot {name!r}; give {', '.join(LEVELS)} or module:Class.")
    module_name = ".".join(Path(module_name.removesuffix(".py")).parts)  # as a shell completes it
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise ArenaError(f"{name}: {module_name} cannot be imported: {describe(error)}") from None
    kind = getattr(module, class_name, None)
    if not isinstance(kind, type):
        raise ArenaError(f"{name}: {module_name} has no class {class_name}.")
    if not callable(getattr(kind, "choose", None)):
        raise ArenaError(f"{name}: {class_name} has no method choose(view).")
    signature = inspect.signature(kind)
    try:
        signature.bind(**({"seed": 0} if "seed" in signature.parameters else {}))
    except TypeError:
        raise ArenaError(f"{name}: {class_name} may take a seed, and nothing else.") from None
    return kind


def describe(error: BaseException) -> str:
    """The exception and where it was raised, in one line."""
    text = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    place = traceback.extract_tb(error.__traceback__)[-1]
    if place.filename.startswith("<"):  # inside the import system
        return text
    return f"{text} ({Path(place.filename).name}, line {place.lineno})"
