"""What the commands that use the tables' database share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spieltisch.cli.common import fail


@contextmanager
def database_in(data: Path | None, must_exist: bool = False) -> Iterator[None]:
    """Set Django up, and turn trouble with the settings or the database into one line."""
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.db import Error

    from spieltisch.web.snapshots import Unusable
    from spieltisch.web.startup import configure, has_database

    try:
        configure(data)
    except ImproperlyConfigured as error:
        fail(str(error))
    database = settings.DATABASES["default"]
    place = database["NAME"] if "sqlite" in database["ENGINE"] else "The database of DATABASE_URL"
    try:
        if must_exist and not has_database():
            fail(f"{place}: There are no tables here. Name the server's folder with --data.")
        yield
    except (Error, Unusable) as error:
        fail(f"{place}: {str(error).splitlines()[0]}")
    except BrokenPipeError:
        raise
    except OSError as error:
        fail(f"{error.filename or place}: {error.strerror}")
