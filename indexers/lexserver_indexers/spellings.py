"""British spellings, which our mostly American sources undercount or lack."""

import re

_ENDING = re.compile(r"(?<=\w{3}[iy])z(?=(?:e[drs]?|ers|ing|ations?|ational)$)")


def british_spelling(word: str) -> str:
    """ "organization" gives "organisation". Other words come back as they are."""
    return _ENDING.sub("s", word)
