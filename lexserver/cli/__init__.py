"""The `lexserver` command. Commands import their logic when they run, so `--help` is instant."""

import io
import sys
from typing import Any

import click

from lexserver.cli import (
    assess,
    backup,
    build,
    chunks,
    corpus,
    editors,
    highlight,
    kanji,
    refit,
    serve,
    words,
)
from lexserver.errors import UserError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(error.message) from None
        except BrokenPipeError:
            raise  # `| head`: click leaves quietly
        except OSError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lexserver")
def main() -> None:
    """Find kanji by shape, and the lexical chunks in a text or a corpus."""
    # A pipe on Windows would otherwise use a code page without kanji.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


for command in (
    serve.serve,
    build.build,
    kanji.kanji,
    words.words,
    highlight.highlight,
    assess.assess,
    chunks.chunks,
    chunks.concordance,
    corpus.corpus,
    refit.refit,
    backup.backup,
    backup.restore,
    editors.editor,
):
    main.add_command(command)
