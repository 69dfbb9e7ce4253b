"""The reader's language, for words and numbers, with no need for Django."""

import gettext as gnu
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path

LANGUAGES = {"en": "English", "de": "Deutsch"}
LOCALE_FOLDER = Path(__file__).parent.parent / "compiled_locale"

# Django reads only this domain, so its templates and the engine share one compiled catalog.
DOMAIN = "django"

_current = ContextVar("language", default="en")


def current() -> str:
    return _current.get()


@contextmanager
def using_language(language: str) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


@cache
def _catalog(language: str) -> gnu.NullTranslations:
    return gnu.translation(DOMAIN, LOCALE_FOLDER, [language], fallback=True)


def gettext(message: str) -> str:
    return _catalog(_current.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog(_current.get()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalog(_current.get()).pgettext(context, message)


def gettext_noop(message: str) -> str:
    """Mark a message for the catalog; `gettext` translates it when it is shown."""
    return message


def in_each_language(words: Callable[[], str]) -> dict[str, str]:
    """For a text that is stored, and later read through `pick`."""
    texts = {}
    for language in LANGUAGES:
        with using_language(language):
            texts[language] = words()
    return texts


def pick(texts: Mapping[str, str]) -> str:
    """Of a text that was stored in each language, the reader's."""
    return texts.get(_current.get(), texts["en"])


def number(value: float) -> str:
    """1,100 or 1.100."""
    return _number(value, _current.get())


@lru_cache(maxsize=8192)
def _number(value: float, language: str) -> str:
    from babel.numbers import format_decimal  # slow to import, and bots never need it

    return format_decimal(value, locale=language)


def listing(items: list[str]) -> str:
    """Ann, Ben and Cleo."""
    return _listing(tuple(items), _current.get())


@lru_cache(maxsize=8192)
def _listing(items: tuple[str, ...], language: str) -> str:
    from babel.lists import format_list

    return format_list(items, locale="en_GB" if language == "en" else language)
