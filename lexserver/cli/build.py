from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from lexserver.cli.output import progress_bars
from lexserver.errors import UserError

if TYPE_CHECKING:
    from lexserver.cache import Artefact


@click.command()
def build() -> None:
    """Build the indexes that are missing, stale or damaged."""
    from lexserver import paths
    from lexserver.cache import unseal_damaged

    unseal_damaged((*paths.cache().glob("[!.]*"), *paths.home().glob("corpora/[!.]*/index-*")))
    ensure_built(every_artefact())
    ensure_indexed()
    click.echo(f"The indexes in {paths.cache()} are up to date.")


def every_artefact() -> "tuple[Artefact, ...]":
    from lexserver.corpus import artefacts as corpus
    from lexserver.kanji import artefacts as kanji
    from lexserver.learner import artefacts as learner
    from lexserver.practice import artefacts as practice
    from lexserver.reader import artefacts as reader
    from lexserver.text import artefacts as text
    from lexserver.words import artefacts as words

    return (*text.ALL, *corpus.ALL, *kanji.ALL, *learner.ALL, *words.ALL, *reader.ALL, *practice.ALL)


def ensure_built(artefacts: "Iterable[Artefact]") -> None:
    """Build what a command needs, with progress bars if there is anything to do."""
    from lexserver.cache import with_needs

    if missing := [artefact for artefact in with_needs(artefacts) if not artefact.built]:
        from lexserver_indexers import build_artefacts

        with progress_bars() as add_bar:
            build_artefacts(missing, add_bar)


def ensure_indexed(only: str | None = None) -> None:
    """Index again the users' corpora whose index is damaged, or from another version of lexserver.

    One that cannot be indexed does not hold up the rest, and is reported after them.
    """
    from lexserver.corpus.artefacts import ALL
    from lexserver.corpus.catalogue import reindex_corpus, stale_corpora

    failures: list[UserError] = []
    if stale := [name for name in stale_corpora() if only in (name, None)]:
        ensure_built(ALL)
        with progress_bars() as add_bar:
            for name in stale:
                try:
                    reindex_corpus(name, add_bar(name))
                except UserError as error:
                    failures.append(error)
    if failures:
        raise UserError(failures[0].code, " ".join(error.message for error in failures))
