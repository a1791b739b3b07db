import click


@click.command()
def words() -> None:
    raise NotImplementedError
