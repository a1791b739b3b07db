import click


@click.command()
def editor() -> None:
    raise NotImplementedError
