"""The `lexserver` command. Commands import their logic when they run, so `--help` is instant."""

import atexit
import gc
import io
import os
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
from lexserver.errors import DiskFullError, UserError, is_disk_full
from lexserver.garbage import collect_rarely


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(error.message) from None
        except BrokenPipeError:
            raise  # `| head`: click leaves quietly
        except OSError as error:
            raise click.ClickException(str(DiskFullError() if is_disk_full(error) else error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lexserver")
@click.pass_context
def main(context: click.Context) -> None:
    """Find kanji by shape, and the lexical chunks in a text or a corpus."""
    collect_rarely()
    atexit.register(gc.freeze)  # spares one last search on the way out
    # A pipe on Windows would otherwise use a code page without kanji.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if _needs_care(context) or context.invoked_subcommand == "serve":
        from lexserver.store.connecting import mismatch

        if warning := mismatch():
            click.echo(f"Warning: {warning}", err=True)
    if _needs_care(context):
        from lexserver.store.restoring import using_home

        context.with_resource(using_home())


@main.result_callback()
@click.pass_context
def _back_up(context: click.Context, /, _: object) -> None:
    """Only after a command that worked, so one that failed has changed nothing."""
    if _needs_care(context):
        from lexserver.store.opening import back_up_if_due

        try:
            back_up_if_due()
        except (UserError, OSError) as error:
            click.echo(f"Warning: today's backup failed. {error}", err=True)


def _needs_care(context: click.Context) -> bool:
    """Whether there is a home, and the command does not look after it by itself."""
    from lexserver import paths

    return context.invoked_subcommand not in ("serve", "restore") and os.access(paths.home(), os.W_OK)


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
