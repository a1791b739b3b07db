import click


@click.command()
def kanji() -> None: ...
