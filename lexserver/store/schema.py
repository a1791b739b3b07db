"""Which migrations a database has had, and giving it the rest."""

from pathlib import Path

import sqlalchemy as sa

from lexserver.errors import ConflictError

_MIGRATIONS = Path(__file__).parent / "migrations"
# Files are named after their revision, so an up-to-date database opens without importing Alembic.
REVISIONS = sorted(path.name.partition("_")[0] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
VERSION_TABLE = "alembic_version"


def revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return None
    return connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))


def has_tables(connection: sa.Connection) -> bool:
    return bool(sa.inspect(connection).get_table_names())


def refuse_newer(found: str | None, where: str) -> None:
    if found is not None and found not in REVISIONS:
        raise ConflictError(
            "newer-data", f"The data in {where} is from a newer lexserver. Upgrade to open it."
        )


def upgrade(connection: sa.Connection, to: str = "head") -> None:
    """Migrate, inside `Database.alter`."""
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, to)
