import sys
from typing import Any

import click

from lexserver.cli.build import ensure_built
from lexserver.cli.output import json_option, print_json, print_table

_STROKES = click.IntRange(1, 99)


@click.command()
@click.argument("query", nargs=-1)
@click.option(
    "-k", "--count", default=15, show_default=True, type=click.IntRange(1), help="How many neighbours."
)
@click.option(
    "--metric",
    default="shape",
    show_default=True,
    type=click.Choice(["shape", "stroke-edit", "stroke-edit-frequency"]),
    help="The last two are the paper's.",
)
@click.option("--part", "parts", multiple=True, help="A component that the kanji has. May be repeated.")
@click.option("--min-strokes", type=_STROKES, help="The fewest strokes that it may have.")
@click.option("--max-strokes", type=_STROKES, help="The most strokes that it may have.")
@click.option("--entry", is_flag=True, help="Print the query's own entry.")
@click.option("--export", "form", type=click.Choice(["graphml", "tsv"]), help="Print the whole graph.")
@json_option
def kanji(
    query: tuple[str, ...],
    count: int,
    metric: str,
    parts: tuple[str, ...],
    min_strokes: int | None,
    max_strokes: int | None,
    entry: bool,
    form: str | None,
    as_json: bool,
) -> None:
    """List the kanji that look like QUERY.

    QUERY is a kanji (働), several look-alikes or parts (like 待 with 言), a word, a meaning or a reading.
    """
    from lexserver.kanji import artefacts, search
    from lexserver.learner.identity import LOCAL_LEARNER
    from lexserver.store import open_database

    if form and (query or parts or min_strokes or max_strokes or entry or as_json):
        raise click.UsageError("--export prints the whole graph, and takes only --count and --metric.")
    if not form and not query:
        raise click.UsageError("Name a kanji, a meaning or a reading, as in `lexserver kanji 働`.")
    ensure_built(artefacts.ALL)
    if form:
        from lexserver.kanji.export import export

        sys.stdout.writelines(export(form, metric, count, open_database()))
    elif entry:
        (print_json if as_json else _print_entry)(search.entry(" ".join(query)))
    else:
        view = search.View(count, list(parts), min_strokes, max_strokes)
        answer = search.similar(open_database(), LOCAL_LEARNER, " ".join(query), view, metric)
        (print_json if as_json else _print_neighbours)(answer)


def _print_neighbours(answer: Any) -> None:
    if answer["note"]:
        click.echo(answer["note"])
    meaning = f" ({answer['meaning']})" if answer["meaning"] and len(answer["like"]) == 1 else ""
    parts = f", with {' '.join(answer['parts'])}" if answer["parts"] else ""
    click.echo(f"Like {' and '.join(answer['like'])}{meaning}{parts}:")
    if answer["neighbours"]:
        rows = (
            (each["kanji"], each["ring"], f"{each['score']:.3f}", each["meaning"])
            for each in answer["neighbours"]
        )
        print_table(("kanji", "ring", "score", "meaning"), rows)
    else:
        click.echo("No kanji fits. Leave out a part, or allow more stroke counts.")
    if others := [each["kanji"] for each in answer["choices"] if each["kanji"] != answer["query"]]:
        click.echo(f"You could also start from: {' '.join(others)}")


def _print_entry(entry: Any) -> None:
    rows = [
        ("on", "、".join(entry["on"])),
        ("kun", "、".join(entry["kun"])),
        ("strokes", str(entry["stroke_count"])),
        ("grade", str(entry["grade"] or "")),
        ("JLPT", entry["jlpt"]),
        ("parts", " ".join(part["kanji"] for part in entry["components"])),
        ("looks like", " ".join(other["kanji"] for other in entry["confusable"])),
        *((word["word"], f"{word['reading']}  {word['meaning']}") for word in entry["words"]),
    ]
    print_table((entry["kanji"], ", ".join(entry["meanings"])), (row for row in rows if row[1]))
