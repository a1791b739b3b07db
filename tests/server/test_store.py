import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from lexserver.errors import UserError
from lexserver.store import metadata, open_database


def test_the_migrations_make_the_tables_that_the_code_declares(app, database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_failed_write_is_undone_whole(database):
    with pytest.raises(ZeroDivisionError), database.write() as connection:
        connection.execute(sa.text("CREATE TABLE scratch (a INTEGER)"))
        raise ZeroDivisionError
    assert not sa.inspect(database.engine).has_table("scratch")


def test_data_from_a_newer_release_is_refused(database):
    with database.write() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UserError, match="newer lexserver"):
        open_database()
