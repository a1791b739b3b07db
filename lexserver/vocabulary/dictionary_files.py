"""A learner's own dictionary, from Yomitan's zip format or from TSV, as a short gloss of each entry."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from zipfile import ZipFile

from lexserver.errors import TooLargeError, UserError
from lexserver.text.files.decoding import decode
from lexserver.text.files.text import reporting_damage
from lexserver.vocabulary.dictionaries import Row
from lexserver.vocabulary.sheets import is_english, likeliest_delimiter, read_rows, tidy
from lexserver.vocabulary.wording import clipped, headword

MOST_BYTES = 200 * 2**20
MOST_TEXT_BYTES = 64 * 2**20  # of a TSV file, or of one file in a zip
MOST_UNPACKED_BYTES = 2 * 2**30
MOST_ENTRIES = 1_000_000
LONGEST_HEADWORD = 80
BRIEF = 30  # further meanings are added while the gloss stays this short

_CLASSES = {
    name: pos
    for pos, names in {
        "NOUN": "n noun",
        "VERB": "v verb vt vi v_phr",
        "ADJ": "a adj adjective",
        "ADV": "adv adverb",
        "ADP": "adp prep preposition",
        "PRON": "pron pronoun",
    }.items()
    for name in names.split()
}
_TERM_BANK = re.compile(r"term_bank_(\d{1,9})\.json")
_ENGLISH = re.compile(r"[a-z][a-z0-9'.,/ -]*")
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[A-Za-z0-9]{2,8}){0,2}")
_TERM_HEADINGS = ("word", "term", "headword", "english", "lemma", "item")
_GLOSS_HEADINGS = ("gloss", "meaning", "definition", "translation")
_POS_HEADINGS = ("pos", "part of speech")
_NOT_MEANING = re.compile(
    "example|tag|backlink|attribution|preamble|extra|note|part-of-speech", re.IGNORECASE
)
_BLOCKS = ("div", "li", "br", "tr")


class DictionaryFile(NamedTuple):
    title: str
    language: str  # of the glosses; `und` if the file does not say
    rows: list[Row]


def read_dictionary(name: str, content: bytes) -> DictionaryFile:
    title = tidy(PurePosixPath(name).stem)[:100] or "Dictionary"
    if content.startswith(b"PK"):
        with reporting_damage("a Yomitan dictionary"), ZipFile(io.BytesIO(content)) as package:
            found = _yomitan(package, title)
    else:
        _check_size(len(content), MOST_TEXT_BYTES)
        found = DictionaryFile(title, "und", _merged(_tabular(decode(content) if content else "")))
    if not found.rows:
        raise UserError(
            "no-entries",
            "The file has no English headwords. Use a Yomitan dictionary from English, "
            "or lines of an English word, a tab and its gloss.",
        )
    return found


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise TooLargeError(
            "too-large", f"The dictionary holds over {most // 2**20:,} MB of text. Use a smaller one."
        )


def _merged(entries: Iterable[tuple[str, str, Iterable[str]]]) -> list[Row]:
    glosses: dict[tuple[str, str], str] = {}
    for term, tags, meanings in entries:
        if len(term) > LONGEST_HEADWORD or not _ENGLISH.fullmatch(term := headword(term)):
            continue
        key = term, next(filter(None, map(_CLASSES.get, tags.lower().replace(".", " ").split())), "")
        for meaning in filter(None, map(clipped, meanings)):
            if key not in glosses:
                glosses[key] = meaning
            elif meaning not in glosses[key] and len(glosses[key]) + len(meaning) <= BRIEF:
                glosses[key] += f"; {meaning}"
        if len(glosses) > MOST_ENTRIES:
            raise TooLargeError(
                "too-many-entries", f"The dictionary has over {MOST_ENTRIES:,} entries. Use a smaller one."
            )
    return [(term, pos, gloss) for (term, pos), gloss in glosses.items()]


def _tabular(text: str) -> Iterator[tuple[str, str, list[str]]]:
    """A word and its gloss, and perhaps a part of speech. A header may put them in any order."""
    rows = [row for row in read_rows(text, likeliest_delimiter(text, "\t;,")) if sum(map(bool, row)) > 1]
    header = [cell.lower() for cell in rows[0]] if rows else []
    term, gloss, pos = (
        next((at for at, cell in enumerate(header) if cell in names), None)
        for names in (_TERM_HEADINGS, _GLOSS_HEADINGS, _POS_HEADINGS)
    )
    if term is not None and (gloss is not None or pos is not None or header[term] == "english"):
        others = [at for at in range(len(header)) if at not in (term, pos) and header[at]]
        order = [term, pos, *(others[:1] if gloss is None else [gloss])]
        for row in rows[1:]:
            word, tag, *meaning = (row[at] if at is not None and at < len(row) else "" for at in order)
            yield word, tag, meaning
        return
    rows = [list(filter(None, row)) for row in rows]
    sample = rows[:: len(rows) // 300 + 1]
    first, last = (sum(is_english(headword(row[at])) for row in sample if len(row) == 2) for at in (0, 1))
    for row in rows:
        word, *rest = row[::-1] if last > 3 * first else row  # a list for learning may have English second
        tag = next((cell for cell in rest[:2] if len(rest) > 1 and cell.lower().rstrip(".") in _CLASSES), "")
        yield word, tag, [cell for cell in rest if cell != tag][:1]


def _yomitan(package: ZipFile, title: str) -> DictionaryFile:
    # Zipping an unpacked dictionary again puts its files in a folder.
    members = {PurePosixPath(member.filename).name: member for member in package.infolist()}
    banks = sorted((int(found[1]), name) for name in members if (found := _TERM_BANK.fullmatch(name)))
    if "index.json" not in members or not banks:
        advice = (
            "The zip has no index.json and term banks. Use a Yomitan term dictionary, or save a table as TSV."
        )
        raise UserError("not-a-dictionary", advice)
    # zipfile never unpacks more than a member's stated size.
    sizes = [members[name].file_size for name in ("index.json", *(name for _, name in banks))]
    _check_size(max(sizes), MOST_TEXT_BYTES)
    _check_size(sum(sizes), MOST_UNPACKED_BYTES)
    index = json.loads(package.read(members["index.json"]))
    if not (index.get("sourceLanguage") or "en").startswith("en"):
        raise UserError("no-entries", "This dictionary's headwords are not English. Use one from English.")
    is_first_format = index.get("format", index.get("version")) == 1

    def entries() -> Iterator[tuple[str, str, Iterable[str]]]:
        for _, name in banks:
            for row in sorted(json.loads(package.read(members[name])), key=lambda row: -row[4]):
                yield (
                    row[0],
                    f"{row[2] or ''} {row[3]}",
                    _meanings(row[0], row[5:] if is_first_format else row[5]),
                )

    language = index.get("targetLanguage") or ""
    title = _storable(tidy(index.get("title") or title))[:100]
    return DictionaryFile(title, language if _LANGUAGE.fullmatch(language) else "und", _merged(entries()))


def _meanings(term: str, glossary: list[Any]) -> Iterator[str]:
    # A list among them only points from an inflected form to its headword.
    texts = (_text(entry) for entry in glossary[:4] if not isinstance(entry, list))
    lines = [line.strip() for text in texts for line in _storable(text).split("\n")]
    return (line for line in lines if line and line.lower() != term.lower())


def _text(node: Any) -> str:
    """The text of Yomitan's structured content, with a line for each block."""
    if isinstance(node, list):
        return "".join(map(_text, node))
    if not isinstance(node, dict):
        return node if isinstance(node, str) else ""
    role = " ".join(map(str, node.get("data", {}).values()))
    if node.get("tag") in ("details", "rt", "rp", "img") or _NOT_MEANING.search(role):
        return ""
    text = _text(node.get("text") or node.get("content"))
    return f"\n{text}\n" if node.get("tag") in _BLOCKS else text


def _storable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no database will take."""
    return text.encode(errors="ignore").decode()
