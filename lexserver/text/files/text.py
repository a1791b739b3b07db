"""What every reader gives, and how it fails."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lexserver.errors import UserError


class Text(NamedTuple):
    title: str
    text: str  # a blank line ends a paragraph; a single line break is only a wrapped line


def joined(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))


@contextmanager
def reporting_damage(kind: str) -> Iterator[None]:
    """Parsers raise nearly anything on a broken file, from KeyError to zlib.error."""
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        message = f"The file is damaged, or is not {kind}. Save or download it again."
        raise UserError("damaged-file", message) from error


@contextmanager
def reporting_unreadable() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError("unreadable-file", f"The file cannot be opened: {error.strerror}.") from error
