"""Migrations, for the database and for backups."""

from collections.abc import Iterable

from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from spieltisch.web.database.failures import Unusable


def pending_migrations(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationExecutor(database).loader
    applied, known = loader.applied_migrations.keys(), loader.disk_migrations.keys()
    if applied and not applied & known:
        raise Unusable("It belongs to another program. Give Spieltisch a database of its own.")
    if applied - known:
        raise Unusable("It was written by a newer Spieltisch, so upgrade this one first.")
    return bool(known - applied)


def migrate(database: BaseDatabaseWrapper, to: Iterable[tuple[str, str]] | None = None) -> None:
    """All or nothing: Django notes a migration after its commit, and a stop may come between."""
    executor = MigrationExecutor(database)
    with database.constraint_checks_disabled(), transaction.atomic(database.alias):
        executor.migrate(executor.loader.graph.leaf_nodes() if to is None else list(to))
