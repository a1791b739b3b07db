from contextlib import closing
from pathlib import Path

import click

from lexserver.cli.build import ensure_indexed
from lexserver.errors import ConflictError


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Write everything that users made to FILE.

    A server may be running. FILE is replaced only if it is an earlier backup.
    """
    from lexserver import paths
    from lexserver.store import open_database
    from lexserver.store.backups import write_backup
    from lexserver.store.connecting import connect, revision_of
    from lexserver.store.sqlite import SQLite

    replacing = ", in place of the earlier one" if file.is_file() and file.stat().st_size else ""
    with closing(connect()) as database:
        if replacing and revision_of(database) is None:
            advice = f"No data is in {database.name}, so {file} was left as it is. Check LEXSERVER_HOME."
            raise ConflictError("nothing-to-back-up", advice)
    with closing(open_database()) as database:
        write_backup(database, file)
    source = paths.home() if isinstance(database, SQLite) else f"{paths.home()} and {database.name}"
    click.echo(f"Backed up {source} to {file} ({file.stat().st_size / 1e6:,.1f} MB){replacing}.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def restore(file: Path) -> None:
    """Replace everything that users made with the backup in FILE.

    What is replaced is saved first. FILE may also be an automatic backup's folder, or a copy of a home.
    Stop the server first.
    """
    from lexserver import paths
    from lexserver.store.restoring import restore, using_home

    saved = restore(file, _refuse_newer_corpora)
    click.echo(f"Restored {file} to {paths.home()}.")
    if saved:
        click.echo(f"What was there is saved in {saved}.")
    with using_home():
        ensure_indexed()


def _refuse_newer_corpora(home: Path) -> None:
    from lexserver.corpus.catalogue import refuse_newer

    for record in home.glob("corpora/[!.]*/corpus.json"):
        refuse_newer(record.parent)
