from lexserver.store import home, schema
from lexserver.store.base import Database
from lexserver.store.connecting import connect


def open_database() -> Database:
    """The database, created or brought up to date."""
    database = connect()
    database.resources.enter_context(home.using())
    with database.read() as connection:
        found = schema.revision(connection)
    schema.refuse_newer(found, database.name)
    if found != schema.REVISIONS[-1]:
        with database.alter() as connection:
            schema.upgrade(connection)
    return database
