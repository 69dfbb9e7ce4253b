"""Keep the translation catalogs.

    python tools/catalogs.py update [FOLDER...]   update catalogs and list what is missing
    python tools/catalogs.py compile              make the one catalog that the package reads

A folder's `locale/de.po` holds the messages of its files, less subfolders with their own.
"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_python
from babel.messages.extract import extract as extract_messages
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2.ext import babel_extract

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "spieltisch"
LANGUAGE = "de"
KEYWORDS = DEFAULT_KEYWORDS | {"gettext_noop": None, "gettext_lazy": None}


def catalog_path(folder: Path) -> Path:
    return folder / "locale" / f"{LANGUAGE}.po"


def folders() -> list[Path]:
    return sorted(path.parent.parent for path in PACKAGE.rglob(f"locale/{LANGUAGE}.po"))


def read(folder: Path) -> Catalog:
    if not catalog_path(folder).exists():
        return Catalog(locale=LANGUAGE)
    with catalog_path(folder).open("rb") as file:
        return read_po(file, locale=LANGUAGE, abort_invalid=True)


def sources(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.suffix in (".py", ".jinja"):
            yield path
        elif path.is_dir() and not catalog_path(path).exists():
            yield from sources(path)


def extract(folder: Path) -> Catalog:
    found = Catalog(locale=LANGUAGE, project="spieltisch", fuzzy=False)
    for path in sources(folder):
        file = io.BytesIO(path.read_bytes())
        method = babel_extract if path.suffix == ".jinja" else extract_python
        messages = extract_messages(method, file, KEYWORDS, options={"silent": "false"})
        for _line, text, _comments, context in messages:
            found.add(text, context=context)
    return found


def is_translated(message: Message | None) -> bool:
    if message is None or message.fuzzy or not message.string:
        return False
    return isinstance(message.string, str) or all(message.string)


def update(folder: Path) -> None:
    known = {key(m): m for part in [*folders(), folder] for m in read(part) if is_translated(m)}
    catalog = extract(folder)
    catalog.creation_date = read(folder).creation_date
    catalog.header_comment = ""
    for message in catalog:
        message.flags.clear()  # Babel takes "60% of" for a format
        if message.id and key(message) in known:
            message.string = known[key(message)].string
        elif message.id:
            print(f"{catalog_path(folder)}: missing {message.id!r}")
    catalog_path(folder).parent.mkdir(exist_ok=True)
    with catalog_path(folder).open("wb") as file:
        write_po(file, catalog, width=0, no_location=True, omit_header=True)


def key(message: Message) -> tuple[object, object]:
    return message.context, message.id


def compile_all() -> None:
    merged = Catalog(locale=LANGUAGE, project="spieltisch", fuzzy=False)
    for folder in folders():
        for message in read(folder):
            if message.id and is_translated(message):
                merged.add(message.id, message.string, context=message.context)
    target = PACKAGE / "compiled_locale" / LANGUAGE / "LC_MESSAGES" / "django.mo"
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        write_mo(file, merged)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["compile"]:
            compile_all()
        case ["update", *names]:
            for chosen in [Path(name).resolve() for name in names] or folders():
                update(chosen)
        case _:
            sys.exit(__doc__)
