"""The database of what users made: engine, transactions and migrations."""

from lexserver.store.database import Database, metadata, open_database

__all__ = ["Database", "metadata", "open_database"]
