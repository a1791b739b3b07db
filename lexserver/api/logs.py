"""A log that holds no submitted text.

An exception's message often quotes the input, and so do libraries' warnings. Where it happened is enough
to find a fault, so only that is written. LEXSERVER_DEBUG=1 writes everything.
"""

import logging
import os
import traceback

_OURS = ("root", "lexserver")


class _Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        source, error = record.name.partition(".")[0], record.exc_info and record.exc_info[1]
        # waitress names the path of a request that failed, and is otherwise about sockets and threads.
        is_safe = source in _OURS or (source == "waitress" and not error)
        message = record.getMessage() if is_safe else f"(withheld) {record.pathname}:{record.lineno}"
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"
        return f"{line}\n{trace(error)}" if error else line


def keep_discreet() -> None:
    """Log to standard error, unless a program that embeds lexserver has chosen otherwise."""
    if not _is_debugging() and not logging.root.handlers:
        handler = logging.StreamHandler()
        handler.setFormatter(_Discreet())
        logging.root.addHandler(handler)
        logging.captureWarnings(True)


def trace(error: BaseException) -> str:
    """A traceback with the kind of each exception, and none of their messages."""
    if _is_debugging():
        return "".join(traceback.format_exception(error))
    lines: list[str] = []
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        kind = f"{type(link).__module__}.{type(link).__qualname__}".removeprefix("builtins.")
        lines[:0] = [
            "Traceback (most recent call last):\n",
            *traceback.format_tb(link.__traceback__),
            f"{kind}\n",
        ]
        link = link.__cause__ or link.__context__
    return "".join(lines) + "Messages are left out, as they may quote a user. LEXSERVER_DEBUG=1 shows them."


def _is_debugging() -> bool:
    return os.environ.get("LEXSERVER_DEBUG", "") not in ("", "0")
