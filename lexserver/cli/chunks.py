import click


@click.command()
def chunks() -> None: ...
