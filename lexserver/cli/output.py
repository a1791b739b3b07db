"""What commands print: tables for people, JSON for programs, and progress on standard error."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from lexserver.progress import Progress
from lexserver.text.terminal import plain

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, as the API answers.")


def print_json(answer: object) -> None:
    click.echo(json.dumps(answer, ensure_ascii=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = list(rows)
    table = Table(box=None, pad_edge=False)
    for column, title in enumerate(header):
        numeric = any(isinstance(row[column], int | float) for row in rows)
        table.add_column(title, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_cell(value)) for value in row))
    console = Console()
    # A pipe has no width, and a folded row would defeat grep.
    (console if console.is_terminal else Console(width=10_000)).print(table)


def _cell(value: object) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:.2f}"
    return "" if value is None else plain(str(value))


@contextmanager
def progress_bars() -> Iterator[Callable[[str], Progress]]:
    """Gives a function that adds a titled bar and returns the way to move it."""
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.TaskProgressColumn(),
        rich.TimeElapsedColumn(),
        rich.TextColumn("{task.fields[stage]}", style="dim", markup=False),
    )
    with rich.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bars:

        def add_bar(title: str) -> Progress:
            task = bars.add_task(title, total=1, stage="")
            return lambda stage, done: bars.update(task, completed=done, stage=stage if done < 1 else "")

        yield add_bar
