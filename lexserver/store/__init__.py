"""What users made: the database, its migrations, and backups of the whole home."""

from lexserver.store.base import Database, metadata
from lexserver.store.opening import open_database

__all__ = ["Database", "metadata", "open_database"]
