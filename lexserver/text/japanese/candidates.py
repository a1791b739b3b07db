"""The JMdict entries that a run of tokens could be, and the clues that say whether it is."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lexserver.cache import once
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.jmdict import USUALLY_KANA, Entry
from lexserver.text.japanese.script import fold, has_kanji, hiragana
from lexserver.text.japanese.tokeniser import Morpheme

MOST_HOMOGRAPHS = 6
IDIOM_NOTES = frozenset({"idiom", "four-character idiom", "proverb"})
FUNCTION = ("助詞", "助動詞")
NOT_A_WORD = ("補助記号", "空白")

# How a token was changed to arrive at a dictionary's spelling.
AS_WRITTEN, RESPELT, SWAPPED, BASE, LEMMA = "written", "respelt", "swapped", "base", "lemma"
_STANDS_FOR = {"は": "がを", "も": "がを", "の": "が", "さえ": "がを", "すら": "がを"}
GRAMMATICAL = frozenset({"prt", "aux", "aux-v", "aux-adj", "cop"})
_INFLECTING = ("v1", "v5", "vk", "vz", "vs-", "adj-i", "aux", "cop", "exp")

Run = tuple[Morpheme, ...]
Spelling = tuple[str, str]  # a key of the dictionary or the start of one, and how it was reached


class Candidate(NamedTuple):
    entry: Entry
    how: str
    clues: list[str]


def extended(stems: tuple[Spelling, ...], last: Morpheme) -> tuple[tuple[Spelling, ...], list[Spelling]]:
    """With one more token: the starts of longer keys, and the whole keys."""
    keys = _keys()
    longer, whole = [], []
    for stem, so_far in stems:
        for text, how in _spellings(last):
            if how == SWAPPED and not stem:
                continue
            key = stem + text
            place = bisect_left(keys, key)
            spelling = key, how if so_far == AS_WRITTEN else so_far
            if keys[place] == key:
                place += 1
                if how != SWAPPED:
                    whole.append(spelling)
            if how not in (BASE, LEMMA) and keys[place].startswith(key):
                longer.append(spelling)
    return tuple(longer), whole


def candidates(run: Run, keys: list[Spelling]) -> Iterator[Candidate]:
    last = run[-1]
    seen = set()
    for key, how in keys:
        if len(run) == 1 and how == RESPELT and not has_kanji(key) and seen:
            continue  # a homophone is a last resort for a word in kanji
        for rank, entry in enumerate(_homographs(key)):
            classes = entry.pos
            inflects = any(code.startswith(_INFLECTING) for code in classes)
            if entry.id in seen or (how == SWAPPED and "exp" not in classes):
                continue
            if last.inflection and not inflects and not key.endswith(fold(last.form)[-1]):
                continue
            if len(run) == 1 and last.pos.startswith(FUNCTION) and not _is_grammar(entry, last):
                continue
            seen.add(entry.id)
            yield Candidate(entry, how, _clues(run, entry, key, how, rank))


def is_idiom(entry: Entry) -> bool:
    return any(not IDIOM_NOTES.isdisjoint(sense.notes) for sense in entry.senses)


def _is_grammar(entry: Entry, token: Morpheme) -> bool:
    """The particle も is never 藻, however the dictionary ranks them."""
    also = {"conj", "exp", "suf", "adv"} if len(token.form) > 1 else set()
    return not entry.pos.isdisjoint(GRAMMATICAL | also)


def context_clues(before: Morpheme | None, run: Run, after: Morpheme | None, entry: Entry) -> list[str]:
    """What stands around several tokens tells whether they are one word: ところで, or ところ and で."""
    left, right = _class(before) if before else "", _class(after) if after else ""
    return [
        f"{left}|{_class(run[0])}",
        f"{_class(run[-1])}||{right}",
        f"{entry.id} after {left}",
        f"{entry.id} before {right}",
    ]


def _clues(run: Run, entry: Entry, key: str, how: str, rank: int) -> list[str]:
    first, last = run[0], run[-1]
    size = "one" if len(run) == 1 else "many"
    written = "".join(each.form for each in run)
    said = "".join(each.reading for each in run[:-1])
    readings = [hiragana(form.text) for form in entry.readings]
    forms = {form.text: form for form in (*entry.spellings, *entry.readings)}
    sounds_right = said + last.base_reading in readings or said + last.reading in readings
    exact = forms.get(written[: -len(last.form)] + last.base) or forms.get(written)
    script = "kanji" if has_kanji(written) else "kana"
    in_kana = not entry.spellings or any(USUALLY_KANA in sense.notes for sense in entry.senses)
    main = entry.senses[0].pos[0][:5] if entry.senses[0].pos else ""
    clues = [
        f"{size} {how} {script} {'inflecting' if last.inflection else 'plain'}",
        f"{size} rank {min(rank, 2)}",
        f"{size} zipf {int(entry.zipf)}",
        f"{size} common {entry.common}",
        f"{size} listed {entry.jlpt is not None}",
        f"{size} {script} sounds right {sounds_right}",
        f"{size} {script} usually kana {in_kana}",
        f"{size} form {exact and (exact.common, bool(exact.notes))}",
    ]
    if len(run) == 1:
        pos = first.pos
        clues += (f"{pos} as {code[:2] if code[:2] == 'v5' else code}" for code in entry.pos)
        return [*clues, f"lemma {first.lemma in forms}", f"{first.lemma} {_class(first)} is {entry.id}"]
    shape = [_class(each) for each in run]
    content = sum(not each.pos.startswith(FUNCTION) for each in run)
    return [
        *clues,
        f"{entry.id}",
        f"{entry.id} {written}",
        " ".join(shape),
        f"{main} from {shape[0]}",
        f"{main} to {shape[-1]}",
        f"{main} {script} {how}",
        f"{script} length {min(len(key), 7)}",
        f"{script} content words {min(content, 3)}",
        f"idiom {is_idiom(entry)}",
        f"{main} {script} inflected {bool(first.inflection)} alone {content == 1}",
    ]


@lru_cache(maxsize=2**15)
def _class(morpheme: Morpheme) -> str:
    if morpheme.pos.startswith(FUNCTION):
        return morpheme.lemma + morpheme.pos[:2]
    return "-".join(morpheme.pos.split("-")[:2])


@lru_cache(maxsize=2**15)
def _spellings(morpheme: Morpheme) -> tuple[Spelling, ...]:
    form = morpheme.form
    found = [(morpheme.base, BASE)] if morpheme.base != form else []
    if morpheme.base.endswith("ずる") and form.endswith("じ"):
        found = [(form + "る", BASE)]  # UniDic files 信じ under the older 信ずる
    found.append((form, AS_WRITTEN))
    if morpheme.pos.startswith("助詞"):
        found += ((particle, SWAPPED) for particle in _STANDS_FOR.get(form, ""))
        found.append((morpheme.lemma, RESPELT))  # ん for の
    elif morpheme.inflection:
        found.append((morpheme.lemma, LEMMA))
        if has_kanji(form):
            found.append((morpheme.base_reading, RESPELT))
    elif morpheme.origin not in ("固", "記号", ""):
        found += (morpheme.lemma, RESPELT), (morpheme.reading, RESPELT)
    spellings: dict[str, str] = {}
    for text, how in found:
        if text:
            spellings.setdefault(fold(text), how)
    return tuple(spellings.items())


@once
def _keys() -> list[str]:
    """In order, and followed by two that no search can pass."""
    rows = jmdict.database().execute("SELECT DISTINCT key FROM forms ORDER BY key")
    return [*(key for (key,) in rows), *["\U0010ffff" * 500] * 2]


@lru_cache(maxsize=2**15)
def _homographs(key: str) -> list[Entry]:
    query = "SELECT entry FROM forms WHERE key = ? ORDER BY zipf DESC LIMIT ?"
    most = MOST_HOMOGRAPHS if len(key) > 1 else -1  # a particle may come after a dozen nouns
    return [jmdict.entry(number) for (number,) in jmdict.database().execute(query, (key, most))]
