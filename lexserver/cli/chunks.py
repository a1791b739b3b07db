from typing import Any

import click

from lexserver.cli.corpus import ready_corpus
from lexserver.cli.output import json_option, print_json, print_table

_COLUMNS = {"chunk": "chunk", "frequency": "frequency", "spread": "spread", "norm. MI": "normalised_mi"}
_COLUMNS |= {"logDice": "log_dice", "shape": "shape"}
_corpus_option = click.option("--corpus", default="reference", show_default=True, help="See `corpus list`.")


@click.command()
@click.argument("words", nargs=-1, required=True)
@click.option("--pos", help="A Universal tag, such as NOUN.")
@_corpus_option
@click.option("--sort", help="score (the default), frequency, spread, normalised_mi, mi, log_dice …")
@click.option("--limit", default=20, show_default=True)
@click.option("--min-frequency", type=int, help="Below the corpus's default, chunks are grown live.")
@click.option(
    "--paper", "mode", flag_value="paper", default=None, help="Grow without guards, as the paper does."
)
@json_option
def chunks(words: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """List the chunks of a word or phrase."""
    from lexserver.corpus.decisions import load_decisions
    from lexserver.explorer.chunks import explore
    from lexserver.explorer.models import ChunksQuery
    from lexserver.store import open_database

    query = _validated(ChunksQuery, word=" ".join(words), **options)
    answer = explore(ready_corpus(query.corpus), query.question(), load_decisions(open_database()))
    if as_json:
        print_json(answer)
    elif not answer["chunks"]:
        click.echo(
            f"No chunks of “{query.word}” in {query.corpus}. Check the spelling, or try another corpus."
        )
    else:
        print_table(
            list(_COLUMNS), ([chunk[name] for name in _COLUMNS.values()] for chunk in answer["chunks"])
        )
        if answer["chunks"][0]["borrowed"]:
            click.echo(
                "The first row is counted in the starter corpus: the reference table lacks it.", err=True
            )


@click.command()
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@_corpus_option
@click.option("--sort", help="position (the default), best, left, match or right.")
@click.option("--filter", multiple=True, metavar="KEY=VALUE", help="Only documents with this metadata.")
@click.option("--limit", default=20, show_default=True)
@json_option
def concordance(words: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Show a word, a phrase or a CQL query in context."""
    from lexserver.corpus.concordance import lines, search
    from lexserver.explorer.models import ConcordanceQuery

    query = _validated(ConcordanceQuery, q=" ".join(words), **options)
    index = ready_corpus(query.corpus).index
    matches = search(index, query.q, query.filter)
    page = list(lines(index, matches, query.sort, 0, query.limit))
    if as_json:
        print_json({"total": len(matches.starts), "lines": [line._asdict() for line in page]})
        return
    rows = (
        (f"{_column(line.left[::-1])[::-1]}[{line.match}]{_column(line.right).rstrip()}", line.document)
        for line in page
    )
    print_table([f"{len(matches.starts):,} matches", "document"], rows)


def _column(text: str) -> str:
    """Cut or padded to one width on the screen, where a kanji takes two places."""
    from rich.cells import set_cell_size

    return set_cell_size(text, 40)


def _validated(model: Any, **options: Any) -> Any:
    """Options are checked by the API's own models, so both accept the same things."""
    from pydantic import ValidationError

    try:
        return model(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        raise click.UsageError(f"{str(problem['loc'][0]).replace('_', '-')}: {problem['msg']}.") from None
