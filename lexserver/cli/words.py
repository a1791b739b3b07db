from typing import Any

import click

from lexserver.cli.build import ensure_built
from lexserver.cli.output import json_option, print_json, print_table

_SENSES_SHOWN = 3
_GLOSSES_SHOWN = 3


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option(
    "-n", "--limit", default=10, show_default=True, type=click.IntRange(1, 200), help="How many words."
)
@click.option("--exact", is_flag=True, help="Only a spelling, a reading or a whole meaning as it is listed.")
@json_option
def words(query: tuple[str, ...], limit: int, exact: bool, as_json: bool) -> None:
    """Look a Japanese word up.

    QUERY is a spelling, a reading or a guess at one, romaji or English. It may be inflected (食べました),
    have wildcards ('食*', '?強') or be a short sentence.
    """
    from lexserver.words import artefacts
    from lexserver.words.search import search

    ensure_built(artefacts.ALL)
    answer = search(" ".join(query), limit, exact=exact)
    if as_json:
        print_json(answer)
    elif answer["words"]:
        print_table(("word", "reading", "level", "meaning", "why"), map(_row, answer["words"]))
    else:
        click.echo("No word matches. Try the start of it, or put ? for a letter that you are unsure of.")


def _row(word: dict[str, Any]) -> tuple[str, ...]:
    senses = word["senses"][word["sense"] or 0 :][:_SENSES_SHOWN]
    meaning = "; ".join(", ".join(sense["glosses"][:_GLOSSES_SHOWN]) for sense in senses)
    level = word["jlpt"] or ("common" if word["common"] else "")
    return word["word"], word["reading"], level, meaning, word["why"]
