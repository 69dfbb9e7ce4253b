"""Reading and writing game files."""

import gzip
import json
import os
import secrets
import shutil
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from spieltisch.core.language import gettext as _
from spieltisch.core.language import number
from spieltisch.core.refusals import RecordError

MOST_MEGABYTES = 5
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_ACTIONS = 20_000
_MOST_GZIP_MEMBERS = 100

AnyPath = str | os.PathLike[str]


def read_document(path: AnyPath) -> dict[str, Any]:
    try:
        with Path(path).open("rb") as file:
            return parse_document(file, os.fspath(path))
    except OSError as error:
        message = _("The file cannot be read: {detail}.")
        raise RecordError(message.format(detail=error.strerror)) from error


def parse_document(file: IO[bytes], name: str) -> dict[str, Any]:
    """The JSON object in a game file, which is gzipped if its name says so."""
    data = file.read(MOST_BYTES + 1)
    if _is_gzipped(name) and len(data) <= MOST_BYTES:
        data = _unpacked(data)
    if len(data) > MOST_BYTES:
        raise RecordError(_("The file is larger than {limit} MB.").format(limit=MOST_MEGABYTES))
    try:
        document = json.loads(data)
    except RecursionError:
        raise RecordError(_("The file is nested too deeply to be a game.")) from None
    except json.JSONDecodeError as error:
        message = _("The file is cut off or is not JSON (line {line}, column {column}).")
        raise RecordError(message.format(line=error.lineno, column=error.colno)) from None
    except ValueError:
        raise RecordError(_("The file is not JSON text in UTF-8 or UTF-16.")) from None
    if not isinstance(document, dict):
        raise RecordError(_("The file is neither a saved game nor an 18xx.games export."))
    return document


def _unpacked(packed: bytes) -> bytes:
    """Up to just past the limit. The module gzip takes seconds over padding and empty members."""
    data = b""
    with suppress(zlib.error):
        for _member in range(_MOST_GZIP_MEMBERS):
            stream = zlib.decompressobj(wbits=31)
            data += stream.decompress(packed, MOST_BYTES + 1 - len(data))
            packed = stream.unused_data.lstrip(b"\0")
            if len(data) > MOST_BYTES or (stream.eof and not packed):
                return data
    raise RecordError(_("The file is named .gz, but is cut off or not gzipped."))


def check_length_of(document: Mapping[str, Any]) -> None:
    if isinstance(actions := document.get("actions"), list):
        check_length(len(actions))


def check_length(actions: int) -> None:
    if actions > MOST_ACTIONS:
        message = _("The file has more than {limit} actions.")
        raise RecordError(message.format(limit=number(MOST_ACTIONS)))


def write_document(path: AnyPath, document: dict[str, Any]) -> None:
    data = json.dumps(document, ensure_ascii=False).encode() + b"\n"
    if len(data) > MOST_BYTES or len(document["actions"]) > MOST_ACTIONS:
        message = _("The game is too long to save: the limits are {size} MB and {count} actions.")
        raise RecordError(message.format(size=MOST_MEGABYTES, count=number(MOST_ACTIONS)))
    write_whole(path, gzip.compress(data, mtime=0) if _is_gzipped(os.fspath(path)) else data)


def write_whole(path: AnyPath, data: bytes) -> None:
    """Write the whole file, or leave what was there."""
    given = Path(path)
    if given.exists() and not given.is_file():  # a pipe or a device must not be replaced
        given.write_bytes(data)
        return
    target = Path(os.path.realpath(given))
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():  # a saved game can hold secrets
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def _is_gzipped(name: str) -> bool:
    return name.lower().endswith(".gz")
