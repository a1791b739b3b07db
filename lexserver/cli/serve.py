import errno
import os
import socket
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

import click

from lexserver.cli.build import ensure_built, ensure_indexed, every_artefact
from lexserver.errors import UserError

INDEXING_SECONDS = 60  # most corpora are ready by then, and a large one must not keep everything waiting


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8642, show_default=True, type=click.IntRange(0, 65535), help="0 picks one.")
@click.option("--public-host", metavar="NAME", help="Host for others, who reach the server by this name.")
@click.option("--no-browser", is_flag=True, help="Do not open the app in a browser.")
@click.option(
    "--workers",
    default=1,
    show_default=True,
    type=click.IntRange(1, 64),
    help="Processes. One a core is best.",
)
def serve(host: str, port: int, public_host: str | None, no_browser: bool, workers: int) -> None:
    """Build what is missing, then run the app."""
    import signal
    import threading
    import webbrowser

    from lexserver.api.logs import keep_discreet
    from lexserver.api.site import PUBLIC_HOST, Site, is_loopback
    from lexserver.cli.workers import alongside, leave, supervise
    from lexserver.corpus.catalogue import stale_corpora
    from lexserver.store import open_database
    from lexserver.store.backups import keep_backing_up

    def announce() -> None:
        keep_backing_up(database)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        url = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/"
        click.echo(f"lexserver is running at {url} (Ctrl+C stops it)")
        if site.host:
            click.echo(
                f"It is hosted as {site.host}. Only editors (`lexserver editor add`) can change corpora."
            )
        elif not no_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    keep_discreet()
    if public_host:
        os.environ[PUBLIC_HOST] = public_host  # which workers inherit
    site = Site.from_environment()
    if not (site.host or is_loopback(host)):
        advice = (
            f"--host {host} would open lexserver to other machines. To host it for them, "
            "add --public-host with the name or address that they will type."
        )
        raise UserError("not-hosted", advice)
    # Both first, so that a busy port or an unusable database is not reported after a minute of building.
    with _listen(host, port) as listener, closing(open_database()) as database, ExitStack() as jobs:
        signal.signal(signal.SIGTERM, leave)
        ensure_built(every_artefact())
        if stale_corpora():
            click.echo(f"Indexing corpora again. The app starts within {INDEXING_SECONDS} s.")
            jobs.enter_context(alongside(ensure_indexed, INDEXING_SECONDS))
        if workers == 1:
            _run(listener, announce)
        else:
            with suppress(KeyboardInterrupt):
                supervise(_run, listener, workers, announce)


def _run(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve in this process, until Ctrl+C or SIGTERM."""
    import logging

    from lexserver.api.listening import listen
    from lexserver.app import create_app
    from lexserver.cli.warming import warming
    from lexserver.garbage import collect_rarely
    from lexserver.learner.idle import IdleRefit

    collect_rarely()
    ensure_built(every_artefact())  # in a worker too, since a damaged index may be what ended the last one
    app = create_app()
    refitter = IdleRefit(app.extensions["database"])
    app.before_request(refitter.note_request)
    refitter.start()
    app.wsgi_app = warming(app.wsgi_app, app.extensions["database"])  # type: ignore[method-assign, assignment]
    server = listen(app, listener)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with closing(app.extensions["database"]):
        on_ready()
        server.run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = (
                f"Port {port} is in use, perhaps by another lexserver. Stop that, or try --port {port + 1}."
            )
            raise UserError("port-in-use", advice) from None
        advice = f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another --host or --port."
        raise UserError("cannot-listen", advice) from None
