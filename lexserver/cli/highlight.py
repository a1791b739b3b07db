import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lexserver.cli.build import ensure_built
from lexserver.cli.output import json_option, print_json, print_table
from lexserver.errors import UserError
from lexserver.text.terminal import printable

if TYPE_CHECKING:
    from lexserver.reader.rendering import Highlighted
    from lexserver.text.files import Text


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, allow_dash=True))
@json_option
@click.option("--html", "as_html", is_flag=True, help="Print a stand-alone HTML page.")
@click.option("--table", "table_only", is_flag=True, help="Print the table of chunks without the text.")
@click.option("--color/--no-color", "--colour/--no-colour", default=None, help="[default: in a terminal]")
@click.option("--collocations/--no-collocations", default=True, help="Include collocations.  [default: yes]")
@click.option("--glosses", is_flag=True, help="Give glosses and furigana for what you may not know.")
def highlight(
    files: tuple[str, ...],
    as_json: bool,
    as_html: bool,
    table_only: bool,
    color: bool | None,
    collocations: bool,
    glosses: bool,
) -> None:
    """Show the chunks in English or Japanese FILES, or in standard input.

    A file may be text, HTML, EPUB, PDF, DOCX or subtitles, and a whole book. A folder stands for every file
    under it. With --json, each file is one line.
    """
    from lexserver.reader.layout import COLLOCATION
    from lexserver.reader.rendering import standalone_html
    from lexserver.text.files import read_text

    if as_json + as_html + table_only > 1:
        raise click.UsageError("Choose one of --json, --html and --table.")
    if not files and sys.stdin.isatty():
        raise click.UsageError("Name a file, or pipe text in: echo 'She gave it up.' | lexserver highlight")
    if color is None:
        color = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    pages, failed = [], False
    several = len(files) > 1 or any(file != "-" and Path(file).is_dir() for file in files)
    highlighter = cache(_highlighter)  # not before a file has been read, which may fail at once
    for file in _with_folders_opened(files or ("-",)):
        name = printable(click.format_filename(file))
        try:
            content = _content(file)
            read = read_text("" if file == "-" else name, content, ruby=True)
            answer = highlighter()(read.text)
        except UserError as error:
            click.echo(f"Error: {'' if file == '-' else f'{name}: '}{error}", err=True)
            failed = True
            continue
        if not collocations:
            answer["chunks"] = [chunk for chunk in answer["chunks"] if chunk["kind"] != COLLOCATION]
        if as_json:
            print_json(({"file": name} if several else {}) | _for_programs(answer, read.text, content))
        elif as_html:
            pages.append(_for_people(read, answer, glosses))
        else:
            if several:
                click.secho(f"\n{name}\n", bold=True, color=color)
            _print_for_people(_for_people(read, answer, glosses), table_only, color)
    if pages:
        click.echo(standalone_html(pages))
    if failed:
        raise SystemExit(1)


def _with_folders_opened(files: tuple[str, ...]) -> Iterator[str]:
    for file in files:
        if file == "-" or not Path(file).is_dir():
            yield file
            continue
        from lexserver.corpus.sources import find_sources

        folder = Path(file).resolve()
        if not (found := dict.fromkeys(Path(source.location) for source in find_sources([str(folder)]))):
            raise UserError("no-files", f"There are no files in “{click.format_filename(file)}”.")
        for path in found:  # a link may lead out of the folder
            yield str(Path(file, path.relative_to(folder)) if path.is_relative_to(folder) else path)


def _content(file: str) -> bytes:
    from lexserver.text.files.text import reporting_unreadable

    with reporting_unreadable():
        return sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()


def _highlighter() -> Callable[[str], dict[str, Any]]:
    from lexserver.corpus.decisions import load_decisions
    from lexserver.learner.identity import LOCAL_LEARNER
    from lexserver.reader import artefacts
    from lexserver.reader.personal import Reader
    from lexserver.reader.reading import highlight_whole
    from lexserver.store import open_database

    ensure_built(artefacts.ALL)
    database = open_database()
    return partial(
        highlight_whole, decisions=load_decisions(database), reader=Reader(database, LOCAL_LEARNER)
    )


def _for_programs(answer: dict[str, Any], text: str, content: bytes) -> dict[str, Any]:
    """Offsets into a plain file as it stands. Other formats come with the text that the offsets are into."""
    from lexserver.reader.offsets import as_shown, move_to_original
    from lexserver.text.files.decoding import characters

    with suppress(UserError):
        if move_to_original(answer, text, characters(content)):
            return answer
    shown = as_shown(answer, text)
    return answer | {"text": shown}


def _for_people(read: "Text", answer: dict[str, Any], glosses: bool) -> "Highlighted":
    from lexserver.reader.layout import marked_chunks
    from lexserver.reader.offsets import as_shown
    from lexserver.reader.rendering import Highlighted, furigana_of

    text, words = as_shown(answer, read.text), answer["words"]
    ruby = furigana_of(words, glosses)
    return Highlighted(
        read.title, text, marked_chunks(answer), words if glosses else None, answer["language"], ruby
    )


def _print_for_people(found: "Highlighted", table_only: bool, color: bool) -> None:
    from lexserver.reader.rendering import coverage_line, entries, terminal_paragraphs

    if not table_only:
        for paragraph in terminal_paragraphs(found, color):
            click.echo(f"{paragraph}\n", color=color)
    if rows := entries(found):
        print_table(("Chunk", "Kind", "Times", "In the text", "Meaning"), rows)
    else:
        click.echo("No chunks found.")
    if found.words:
        click.echo(f"\n{coverage_line(found)}")
