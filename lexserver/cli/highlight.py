import click


@click.command()
def highlight() -> None: ...
