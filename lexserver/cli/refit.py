import click

from lexserver.cli.build import ensure_built
from lexserver.cli.output import print_table


@click.command()
def refit() -> None:
    """Fit the learner model to everyone's answers.

    A new fit is adopted only if it predicts held-out answers no worse. A running server picks it up.
    """
    from lexserver.learner import artefacts
    from lexserver.learner.refit import refit
    from lexserver.store import open_database

    ensure_built(artefacts.ALL)
    rows: list[tuple[object, ...]] = []
    database = open_database()
    with database.alone("refit"):
        results = list(refit(database))
    for language, answers, adopted, before, after, noisy in results:
        if before and after:
            changes = (f"{old:.3f} → {new:.3f}" for old, new in zip(before, after, strict=True))
            rows.append((language, answers, *changes, noisy, "adopted" if adopted else "kept the old model"))
        else:
            rows.append((language, answers, None, None, None, "too few new answers"))
    if rows:
        print_table(("language", "answers", "held-out loss", "AUC", "noisy items", "result"), rows)
    else:
        click.echo("Nobody has answered anything yet, so the model is unchanged.")
