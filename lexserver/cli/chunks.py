import shutil
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from lexserver.cli.corpus import ready_corpus
from lexserver.cli.output import json_option, print_json, print_table

if TYPE_CHECKING:
    from lexserver.corpus.concordance import Line

_CONTEXT_WIDTH, _NAME_WIDTH = 40, 16
_COLUMNS = {"chunk": "chunk", "frequency": "frequency", "spread": "spread", "norm. MI": "normalised_mi"}
_COLUMNS |= {"logDice": "log_dice", "shape": "shape"}
_corpus_option = click.option("--corpus", default="reference", show_default=True, help="See `corpus list`.")
_LIMIT = 20
_limit_option = click.option("--limit", type=int, help=f"[default: {_LIMIT}]")


@click.command()
@click.argument("words", nargs=-1, required=True)
@click.option("--pos", help="A Universal tag, such as NOUN.")
@_corpus_option
@click.option("--sort", help="score (the default), frequency, spread, normalised_mi, mi, log_dice …")
@_limit_option
@click.option("--min-frequency", type=int, help="Below the corpus's default, chunks are grown live.")
@click.option(
    "--paper", "mode", flag_value="paper", default=None, help="Grow without guards, as the paper does."
)
@json_option
def chunks(words: tuple[str, ...], corpus: str, as_json: bool, **options: Any) -> None:
    """List the chunks of a word or phrase."""
    from lexserver.corpus.decisions import load_decisions
    from lexserver.explorer.chunks import Question, explore
    from lexserver.store import open_database

    word = " ".join(words)
    query = _validated("ChunksQuery", options, word=word)
    question = query.question() if query else Question(word, limit=_LIMIT)
    answer = explore(ready_corpus(corpus), question, load_decisions(open_database()))
    if as_json:
        print_json(answer)
    elif not answer["chunks"]:
        click.echo(f"No chunks of “{word}” in {corpus}. Check the spelling, or try another corpus.")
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
@_limit_option
@json_option
def concordance(words: tuple[str, ...], corpus: str, as_json: bool, **options: Any) -> None:
    """Show a word, a phrase or a CQL query in context."""
    from lexserver.corpus.concordance import Order, lines, search

    text = " ".join(words)
    query = _validated("ConcordanceQuery", options, q=text)
    index = ready_corpus(corpus).index
    matches = search(index, text, query.filter if query else ())
    order: Order = query.sort if query else "position"
    page = list(lines(index, matches, order, 0, query.limit if query else _LIMIT))
    if as_json:
        print_json({"total": len(matches.starts), "lines": [line._asdict() for line in page]})
        return
    print_table([f"{len(matches.starts):,} matches", "document"], _aligned(page))


def _aligned(page: "list[Line]") -> Iterator[tuple[str, str]]:
    """The matches in a column. In a terminal each line fits one row, where a kanji takes two places."""
    from rich.cells import cell_len, set_cell_size

    side, fits = _CONTEXT_WIDTH, sys.stdout.isatty()
    if fits:
        longest = max((cell_len(line.match) for line in page), default=0)
        side = max((shutil.get_terminal_size().columns - _NAME_WIDTH - longest - len("[]  ")) // 2, 10)
    for line in page:
        left, right = set_cell_size(line.left[::-1], side)[::-1], set_cell_size(line.right, side).rstrip()
        name = set_cell_size(line.document.rpartition("/")[2], _NAME_WIDTH) if fits else line.document
        yield f"{left}[{line.match}]{right}", name


def _validated(model: str, options: dict[str, Any], **words: str) -> Any:
    """Options are checked by the API's own models, which are slow to import. None if there are no options."""
    if not (given := {name: value for name, value in options.items() if value not in (None, ())}):
        return None
    from pydantic import ValidationError

    from lexserver.explorer import models

    try:
        return getattr(models, model)(**{"limit": _LIMIT, **words, **given})
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        raise click.UsageError(f"{str(problem['loc'][0]).replace('_', '-')}: {problem['msg']}.") from None
