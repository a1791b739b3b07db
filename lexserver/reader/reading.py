"""Texts of any length with their chunks: one page at a time for the browser, or whole for a command."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any

from lexserver.corpus.decisions import Decision
from lexserver.errors import NotFoundError, TooLargeError, UserError
from lexserver.reader.coverage import coverage, free_words, is_unit
from lexserver.reader.layout import lay_out, wording
from lexserver.reader.paging import split_pages
from lexserver.reader.personal import Reader, is_vocabulary
from lexserver.text.files.plain import paragraphs

# A pasted article should be one page.
_PASTED_PAGE = 30_000
_PART = 200_000


def pasted_page(text: str, number: int, decisions: Sequence[Decision], reader: Reader) -> dict[str, Any]:
    from lexserver.reader.highlight import MOST_CHARACTERS

    if len(text) > MOST_CHARACTERS:
        advice = f"The text is over {MOST_CHARACTERS:,} characters. Save it, and open it as a file."
        raise TooLargeError("text-too-long", advice)
    pages = split_pages(paragraphs(text), _PASTED_PAGE)
    check_page(number, len(pages))
    if len(pages) == 1:
        view = _view(pages[0], _highlight(pages[0], decisions, reader))
    else:
        view = page_view(pages[number - 1], decisions, reader)
    return {"page": number, "pages": len(pages), **view}


def check_page(number: int, pages: int) -> None:
    if not 1 <= number <= pages:
        raise NotFoundError("no-such-page", f"There is no page {number}. Choose one from 1 to {pages}.")


def page_view(text: str, decisions: Sequence[Decision], reader: Reader) -> dict[str, Any]:
    """One page of many. An index or a passage in French must not bar the way to the next."""
    try:
        return _view(text, _highlight(text, decisions, reader))
    except UserError as error:
        return _view(text, {"chunks": [], "words": []}) | {"problem": error.message}


def highlight_whole(text: str, decisions: Sequence[Decision], reader: Reader) -> dict[str, Any]:
    """What `highlight` answers, for a text of any length."""
    whole: dict[str, Any] = {}
    refusals = []
    offset = 0
    for part in split_pages(text, _PART):
        try:
            found = _highlight(part, decisions, reader)
        except UserError as error:
            refusals.append(error)
        else:
            _move(found, offset.__add__)
            whole = whole or found | {"chunks": [], "words": []}
            whole["chunks"] += found["chunks"]
            whole["words"] += found["words"]
        offset += len(part)
    if not whole:
        raise refusals[0]
    return whole


def move_offsets(found: dict[str, Any], text: str, original: str) -> bool:
    """Point the spans into `original` instead of `text`, if the two differ only in white space."""
    if text.split() != original.split():
        return False
    here, there = ([at for at, letter in enumerate(one) if not letter.isspace()] for one in (text, original))
    _move(found, lambda offset: there[bisect_left(here, offset)])
    return True


def _move(found: dict[str, Any], moved: Callable[[int], int]) -> None:
    """Change every span, given where each character has moved to."""
    for chunk in found["chunks"]:
        chunk["spans"] = [[moved(start), moved(end - 1) + 1] for start, end in chunk["spans"]]
    for word in found["words"]:
        start, end = word["span"]
        word["span"] = [moved(start), moved(end - 1) + 1]


def _highlight(text: str, decisions: Sequence[Decision], reader: Reader) -> dict[str, Any]:
    from lexserver.reader.highlight import highlight  # numba is slow to import

    return highlight(text, None, decisions, reader)


def _view(text: str, found: dict[str, Any]) -> dict[str, Any]:
    chunks = found["chunks"]
    free = free_words(found["words"], chunks)
    keys = [(word["lemma"], word["pos"]) for word in free]
    distinct = {key: word for key, word in dict(zip(keys, free, strict=True)).items() if is_vocabulary(*key)}
    numbers = {key: number for number, key in enumerate(distinct)}
    placed = [
        (word["span"][0], word["span"][1], numbers[key])
        for key, word in zip(keys, free, strict=True)
        if key in numbers
    ]
    for word in distinct.values():
        del word["span"]
    return {
        "paragraphs": lay_out(text, chunks, placed),
        "chunks": [chunk | {"wording": wording(text, chunk), "unit": is_unit(chunk)} for chunk in chunks],
        "words": list(distinct.values()),
        "coverage": coverage(free, chunks)._asdict(),
        "problem": None,
    }
