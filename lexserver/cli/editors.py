import sys

import click

from lexserver.cli.output import json_option, print_json
from lexserver.text.terminal import plain


@click.group()
def editor() -> None:
    """Manage who may change a hosted server's corpora, dictionaries and chunk decisions."""


@editor.command()
@click.argument("name")
@click.option("--existing", is_flag=True, help="Take over an account of this name, or reset its password.")
def add(name: str, existing: bool) -> None:
    """Make an editor. The password is asked for, or read from standard input."""
    from lexserver.learner.editors import add_editor
    from lexserver.store import open_database

    if sys.stdin.isatty():
        password = click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    else:
        password = sys.stdin.readline().rstrip("\r\n")
    add_editor(open_database(), name, password, existing=existing)
    click.echo(f"{name} is an editor, and can sign in under My words.")


@editor.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the editors."""
    from lexserver.learner.editors import list_editors
    from lexserver.store import open_database

    names = list_editors(open_database())
    if as_json:
        print_json({"editors": names})
    elif names:
        click.echo("\n".join(map(plain, names)))
    else:
        click.echo("There are no editors. `lexserver editor add NAME` makes one.", err=True)


@editor.command()
@click.argument("name")
def remove(name: str) -> None:
    """Make an editor an ordinary learner, and end all their tokens."""
    from lexserver.learner.editors import remove_editor
    from lexserver.store import open_database

    remove_editor(open_database(), name)
    click.echo(f"{name} is no longer an editor.")


@editor.command()
@click.argument("name")
def token(name: str) -> None:
    """Print a new token, for a program to send as `Authorization: Bearer TOKEN`.

    It is shown only once, and lasts until the editor's password changes.
    """
    from lexserver.learner.editors import editor_token
    from lexserver.store import open_database

    click.echo(editor_token(open_database(), name))
