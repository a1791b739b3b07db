"""The card that explains a Japanese word or expression."""

from typing import Any

from lexserver.errors import NotFoundError
from lexserver.text.japanese import jmdict
from lexserver.words.entries import shown


def entry_card(number: int, *forms: str) -> dict[str, Any]:
    """`number` is an id that `highlight` gave, and `forms` are the spelling and reading to head it with."""
    try:
        entry = jmdict.entry(number)
    except KeyError:
        advice = "The dictionary has no entry with that id. Look the word up instead."
        raise NotFoundError("no-such-entry", advice) from None
    return shown(entry, *forms)
