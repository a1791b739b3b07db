"""Texts of any length with their chunks: one page at a time for the browser, or whole for a command."""

from collections.abc import Sequence
from typing import Any

from lexserver.corpus.decisions import Decision
from lexserver.errors import NotFoundError, TooLargeError, UserError
from lexserver.reader.coverage import Found, coverage, free_words, is_unit
from lexserver.reader.highlight import MOST_CHARACTERS, highlight
from lexserver.reader.layout import Ruby, lay_out, marked_chunks, wording
from lexserver.reader.offsets import LISTS, as_shown, move
from lexserver.reader.paging import split_pages
from lexserver.reader.personal import Reader, is_vocabulary
from lexserver.text.files.plain import paragraphs

# A pasted article should be one page.
_PASTED_PAGE = 30_000
_PART = 200_000
_OF_ONE_USE = ("span", "furigana", "needs_furigana", "reading_from")


def pasted_page(text: str, number: int, decisions: Sequence[Decision], reader: Reader) -> dict[str, Any]:
    if len(text) > MOST_CHARACTERS:
        advice = f"The text is over {MOST_CHARACTERS:,} characters. Save it, and open it as a file."
        raise TooLargeError("text-too-long", advice)
    pages = split_pages(paragraphs(text), _PASTED_PAGE)
    check_page(number, len(pages))
    if len(pages) == 1:
        view = _view(pages[0], highlight(pages[0], None, decisions, reader))
    else:
        view = page_view(pages[number - 1], decisions, reader)
    return {"page": number, "pages": len(pages), **view}


def check_page(number: int, pages: int) -> None:
    if not 1 <= number <= pages:
        raise NotFoundError("no-such-page", f"There is no page {number}. Choose one from 1 to {pages}.")


def page_view(text: str, decisions: Sequence[Decision], reader: Reader) -> dict[str, Any]:
    """One page of many. An index or a passage in French must not bar the way to the next."""
    try:
        return _view(text, highlight(text, None, decisions, reader))
    except UserError as error:
        return _view(text, {"language": "en", **{name: [] for name in LISTS}}) | {"problem": error.message}


def highlight_whole(text: str, decisions: Sequence[Decision], reader: Reader) -> dict[str, Any]:
    """What `highlight` answers, for a text of any length."""
    whole: dict[str, Any] = {}
    refusals = []
    offset = 0
    for part in split_pages(text, _PART):
        try:
            found = highlight(part, None, decisions, reader)
        except UserError as error:
            refusals.append(error)
        else:
            if offset:
                move(found, offset.__add__)
            whole = whole or found | {name: [] for name in LISTS}
            for name in LISTS:
                whole[name] += found[name]
        offset += len(part)
    if not whole:
        raise refusals[0]
    return whole


def _view(text: str, found: dict[str, Any]) -> dict[str, Any]:
    text = as_shown(found, text)
    chunks = marked_chunks(found)
    free = free_words(found["words"], chunks)
    keys = [(word["lemma"], word["pos"], word.get("id"), word["gloss"], word.get("reading")) for word in free]
    distinct = {key: word for key, word in dict(zip(keys, free, strict=True)).items() if _is_vocabulary(word)}
    numbers = {key: number for number, key in enumerate(distinct)}
    placed = [
        (word["span"][0], word["span"][1], numbers[key])
        for key, word in zip(keys, free, strict=True)
        if key in numbers
    ]
    return {
        "language": found["language"],
        "paragraphs": lay_out(text, chunks, placed, _ruby(found["words"])),
        "chunks": [chunk | {"wording": wording(text, chunk), "unit": is_unit(chunk)} for chunk in chunks],
        "words": [
            {name: word[name] for name in word if name not in _OF_ONE_USE} for word in distinct.values()
        ],
        "coverage": coverage(free, chunks)._asdict(),
        "problem": None,
    }


def _is_vocabulary(word: Found) -> bool:
    if "reading" in word:
        from lexserver.reader.japanese.finding import is_vocabulary as is_japanese_vocabulary

        return is_japanese_vocabulary(word)
    return is_vocabulary(word["lemma"], word["pos"])


def _ruby(words: list[Found]) -> list[Ruby]:
    """A word that can be clicked has its furigana with its gloss. The others' are settled here."""
    return [
        (
            start,
            end,
            kana,
            word["reading_from"] == "author" or (word["needs_furigana"] and not _is_vocabulary(word)),
        )
        for word in words
        if word.get("furigana") and word["reading_from"] != "brackets"
        for start, end, kana in word["furigana"]
    ]
