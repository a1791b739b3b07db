import sys
from typing import TYPE_CHECKING

import click

from lexserver.cli.build import ensure_built, ensure_indexed
from lexserver.cli.output import json_option, print_json, print_table, progress_bars
from lexserver.errors import UserError
from lexserver.text.terminal import plain

if TYPE_CHECKING:
    from lexserver.corpus.catalogue import Corpus
    from lexserver.explorer.export import Format


@click.group()
def corpus() -> None:
    """Add, list, publish, export and remove corpora."""


@corpus.command()
@click.argument("name")
@click.argument("paths", nargs=-1, required=True)
@click.option("--scheduler", metavar="ADDRESS", help="Index and mine on this Dask cluster.")
@json_option
def add(name: str, paths: tuple[str, ...], scheduler: str | None, as_json: bool) -> None:
    """Index and mine files, folders, archives or nltk:NAME."""
    from lexserver.corpus.catalogue import add_corpus
    from lexserver.text.artefacts import ALL

    ensure_built(ALL)
    try:
        with progress_bars() as add_bar:
            added = add_corpus(name, paths, add_bar(name), scheduler)
    except UserError as error:
        if as_json:
            print_json({"error": {"code": error.code, "message": error.message}})
        raise
    for source in added["unreadable"]:
        click.echo(plain(f"Skipped {source['name']}: {source['reason']}"), err=True)
    if as_json:
        print_json(added)
        return
    sizes = ", ".join(f"{added[unit]:,} {unit}" for unit in ("tokens", "documents", "chunks"))
    failures = len(added["unreadable"])
    skipped = f" {failures:,} of {added['files']:,} files could not be read." if failures else ""
    click.echo(f"Added {name}: {sizes}.{skipped}")
    click.echo(f'Explore it with: lexserver chunks WORD --corpus "{name}"', err=True)


@corpus.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the corpora."""
    from lexserver.corpus.artefacts import ALL
    from lexserver.corpus.catalogue import list_corpora

    ensure_built(ALL)
    try:
        ensure_indexed()
    except UserError as error:  # the list is how to find a damaged corpus's name
        click.echo(f"Warning: {error.message}", err=True)
    columns = ("name", "tokens", "documents", "chunks")
    if as_json:
        print_json({"corpora": list_corpora()})
    else:
        access = {True: "published", False: "private"}
        rows = ([*map(each.get, columns), access[each["published"]]] for each in list_corpora())
        print_table((*columns, "access"), rows)


@corpus.command()
@click.argument("name")
def publish(name: str) -> None:
    """Let a hosted server's visitors search and export a corpus."""
    from lexserver.corpus.catalogue import set_published

    set_published(name, True)
    click.echo(f"Published {name}.")


@corpus.command()
@click.argument("name")
def unpublish(name: str) -> None:
    """Make a corpus private again, for editors alone."""
    from lexserver.corpus.catalogue import set_published

    set_published(name, False)
    click.echo(f"{name} is private.")


@corpus.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a corpus. Its source files are left alone."""
    from lexserver.corpus.catalogue import remove_corpus

    remove_corpus(name)
    click.echo(f"Removed {name}.")


@corpus.command()
@click.argument("name")
@click.option("--format", "kind", type=click.Choice(["tsv", "csv", "json"]), default="tsv", show_default=True)
def export(name: str, kind: "Format") -> None:
    """Print a corpus's chunks, best first."""
    from lexserver.corpus.decisions import load_decisions
    from lexserver.explorer.export import CHUNK_COLUMNS, chunk_rows, exported
    from lexserver.store import open_database

    rows = chunk_rows(ready_corpus(name).table, load_decisions(open_database()))
    sys.stdout.writelines(exported(CHUNK_COLUMNS, rows, kind))


def ready_corpus(name: str) -> "Corpus":
    """A corpus, after building whatever it lacks."""
    from lexserver.corpus import artefacts, catalogue
    from lexserver.text.artefacts import ALL

    ensure_built(artefacts.ALL if name in catalogue.BUILT_IN else ALL)
    ensure_indexed(name)
    return catalogue.open_corpus(name)
