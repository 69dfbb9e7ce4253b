"""What the commands that use the tables' database share."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spieltisch.cli.common import fail

USUAL_ADDRESS = "http://127.0.0.1:8000"


@contextmanager
def database_in(data: Path | None, must_exist: bool = False) -> Iterator[None]:
    """Set Django up, and turn trouble with the settings or the database into one line."""
    import sqlite3

    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.db import Error, connection

    from spieltisch.web.database.failures import NotStored, Unusable
    from spieltisch.web.database.startup import has_database
    from spieltisch.web.server.startup import configure

    try:
        configure(data)
    except ImproperlyConfigured as error:
        fail(str(error))
    place = settings.SQLITE_FILE or "The database of DATABASE_URL"
    try:
        if must_exist and not has_database():
            advice = " Name the server's folder with --data." if settings.SQLITE_FILE else ""
            fail(f"{place}: There are no tables here.{advice}")
        yield
    except (Unusable, NotStored) as error:
        fail(f"{place}: {error}")
    except (Error, sqlite3.Error) as error:
        fail(f"{place}: {_explained(error)}")
    except BrokenPipeError:
        raise
    except OSError as error:
        if settings.SQLITE_FILE and error.errno in (errno.EACCES, errno.EROFS):
            fail(f"{error.filename}: {error.strerror}. This user must be able to write there.")
        fail(f"{error.filename or place}: {error.strerror}")
    finally:
        connection.close()


def server_address() -> str:
    from django.conf import settings

    from spieltisch.web.server.startup import last_address

    return settings.PUBLIC_ADDRESS or last_address() or USUAL_ADDRESS


def _explained(error: Exception) -> str:
    from django.conf import settings

    from spieltisch.web.database.failures import Cause, cause_of
    from spieltisch.web.database.sqlite import CURE

    detail = str(error).partition("\n")[0]
    match cause_of(error):
        case Cause.DAMAGED if settings.SQLITE_FILE:
            return f"It is damaged ({detail}). {CURE}"
        case Cause.READ_ONLY:
            return f"It is read-only, and this user must be able to write there ({detail})."
        case Cause.FULL:
            return f"The disk is full ({detail})."
    return detail
