import sys
from collections import Counter
from pathlib import Path
from typing import Any

import click

from lexserver.cli.build import ensure_built
from lexserver.cli.output import json_option, print_json, print_table
from lexserver.text.terminal import plain

_PATTERNS_SHOWN = 15


@click.command()
@click.argument("paths", nargs=-1)
@click.option(
    "--range",
    "grades",
    type=(float, float),
    default=(50, 100),
    show_default=True,
    metavar="LOW HIGH",
    help="The range of a class's grades.",
)
@click.option("--column", help="The heading or number of a spreadsheet's column of compositions.")
@click.option("--paper", is_flag=True, help="Grade a class by the paper's counts, which reward length.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table that opens in Excel.")
@json_option
def assess(
    paths: tuple[str, ...],
    grades: tuple[float, float],
    column: str | None,
    paper: bool,
    as_csv: bool,
    as_json: bool,
) -> None:
    """Estimate the level of a Japanese composition, or grade a class's.

    PATHS is one composition, or a class: several files, a folder, a zip, or a spreadsheet (CSV or .xlsx)
    with a composition in each row. With no path, or -, a composition is read from standard input.
    """
    from lexserver.text.files.decoding import decode
    from lexserver.writing import artefacts, assessment, classroom, essays

    if as_csv and as_json:
        raise click.UsageError("Choose --csv or --json, not both.")
    if not paths and sys.stdin.isatty():
        raise click.UsageError("Name a file, a folder, a zip or a spreadsheet, or pipe a composition in.")
    if paths in ((), ("-",)):
        found, alone = [essays.Essay("-", decode(sys.stdin.buffer.read(essays.MOST_BYTES)))], True
    else:
        found = essays.read_essays(paths, column)
        collections = (*essays.TABLE_SUFFIXES, ".zip")
        alone = len(found) == 1 and Path(paths[0]).is_file() and not paths[0].lower().endswith(collections)
    if alone and not as_csv:
        ensure_built(artefacts.ALL)
        (print_json if as_json else _print_assessment)(assessment.assess(found[0].text))
        return
    ensure_built(artefacts.FOR_SCORES)
    report = classroom.assess_class(found, grades, paper=paper)
    if as_csv:
        click.echo(classroom.as_csv(report), nl=False)
    else:
        (print_json if as_json else _print_class)(report)


def _print_assessment(answer: dict[str, Any]) -> None:
    if answer["score"] is None:
        click.echo(f"No score. {answer['reason']}")
    else:
        low, high = answer["range"]["scores"]
        levels = " to ".join(dict.fromkeys(answer["range"]["levels"]))
        click.echo(
            f"About {answer['level']}: {_whole(answer['score'])} of 100 (likely {low} to {high}, {levels})."
        )
        click.echo("This estimates the level of the language. It is not a mark.\n")
        features = answer["evidence"]["features"]
        print_table(
            ("evidence", "like", ""), ((one["name"], one["like"], one["summary"]) for one in features)
        )
    others = [note for note in answer["notes"] if note not in answer["changes"]]
    for title, notes in (("What would help most", answer["changes"]), ("To check", others)):
        if notes:
            click.echo("\n".join([f"\n{title}:", *(f"- {plain(note['message'])}" for note in notes)]))
    uses = Counter(
        (use["level"], use["pattern"], use["explanation"]) for use in answer["grammar"] if not use["basic"]
    )
    if uses:
        click.echo()
        print_table(
            ("level", "pattern", "meaning", "uses"), sorted((*use, count) for use, count in uses.items())
        )


def _print_class(report: dict[str, Any]) -> None:
    print_table(
        ("name", "characters", "score", "level", "grade", "band", "mistakes", "note"),
        (
            (
                *(row["name"], row["characters"], _whole(row["score"]), row["level"], _whole(row["grade"])),
                *(row["band"], row["mistakes"], "May be off topic." if row["off_topic"] else row["reason"]),
            )
            for row in report["essays"]
        ),
    )
    click.echo(
        f"\n{report['scored']} of {len(report['essays'])} scored. Grades and bands compare this class only."
    )
    if report["theme"]:
        click.echo(plain(f"Theme: {'、'.join(report['theme'])}"))
    for remark in report["remarks"]:
        click.echo(remark)
    if report["grammar"]:
        click.echo()
        columns = ("pattern", "level", "writers", "uses")
        print_table(columns, ([row[name] for name in columns] for row in report["grammar"][:_PATTERNS_SHOWN]))


def _whole(number: float | None) -> int | None:
    return None if number is None else int(number + 0.5)  # as the page rounds
