"""Text that is safe to print. An escape code could recolour a terminal or rewrite earlier lines."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def plain(text: str) -> str:
    """On one line."""
    return printable(re.sub(r"[\t\n\r]", " ", text))
