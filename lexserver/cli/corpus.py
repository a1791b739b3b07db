import click


@click.command()
def corpus() -> None: ...
