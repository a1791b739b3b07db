import click


@click.command()
def assess() -> None:
    raise NotImplementedError
