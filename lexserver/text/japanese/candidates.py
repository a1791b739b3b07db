"""The JMdict entries that a run of tokens could be, and the clues that say whether it is."""

from typing import NamedTuple

from lexserver.text.japanese import jmdict
from lexserver.text.japanese.jmdict import USUALLY_KANA, Entry
from lexserver.text.japanese.script import fold, has_kanji, hiragana, is_kana
from lexserver.text.japanese.tokeniser import Morpheme
from lexserver.text.japanese.trie import NOWHERE, trie

MOST_HOMOGRAPHS = 5
IDIOM_NOTES = frozenset({"idiom", "four-character idiom", "proverb"})
FUNCTION = ("助詞", "助動詞")
NOT_A_WORD = ("補助記号", "空白")

# How a token was changed to arrive at a dictionary's spelling.
AS_WRITTEN, RESPELT, SWAPPED, BASE, LEMMA = "written", "respelt", "swapped", "base", "lemma"
_STANDS_FOR = {"は": "がを", "も": "がを", "の": "が", "さえ": "がを", "すら": "がを"}
GRAMMATICAL = frozenset({"prt", "aux", "aux-v", "aux-adj", "cop"})
# "other" stands for the classical conjugations, as of ござる.
_INFLECTING = ("v1", "v5", "vk", "vz", "vs-", "adj-i", "aux", "cop", "exp", "other")

Morphemes = tuple[Morpheme, ...]
Spelling = tuple[str, str, int]  # a key or the start of one, how it was reached, and its node in the trie


class Candidate(NamedTuple):
    entry: Entry
    key: str
    how: str
    rank: int  # among the entries that have its key


def extended(stems: list[Spelling], endings: list[tuple[str, str]]) -> tuple[list[Spelling], list[Spelling]]:
    """With one more token, given as its `spellings`: the starts of longer keys, and the whole keys."""
    keys = trie()
    longer, whole = [], []
    for stem, so_far, start in stems:
        for text, how in endings:
            if (node := keys.after(start, text)) == NOWHERE or (how == SWAPPED and not stem):
                continue
            spelling = stem + text, how if so_far == AS_WRITTEN else so_far, node
            if how != SWAPPED and keys.ends_key(node):
                whole.append(spelling)
            if how not in (BASE, LEMMA) and keys.goes_on(node):
                longer.append(spelling)
    return longer, whole


def candidates(run: Morphemes, spelt: list[Spelling]) -> list[Candidate]:
    last = run[-1]
    is_function = len(run) == 1 and last.pos.startswith(FUNCTION)
    most = None if is_function else MOST_HOMOGRAPHS  # a particle may come after a dozen nouns
    found: dict[int, Candidate] = {}
    for key, how, node in spelt:
        # A homophone is a last resort for one word in kanji, and no evidence at all for two.
        if (
            how == RESPELT
            and len(run) < 3
            and not has_kanji(key)
            and (found or len(run) == 2)
            and run[0].form != "ん"
        ):
            continue
        if how == LEMMA and found and len(run) == 1 and has_kanji(last.form):
            continue  # UniDic files 撮る under 取る
        for rank, number in enumerate(trie().entries(node)[:most]):
            if number not in found:
                entry = jmdict.entry(number)
                if _is_grammar(entry, last) if is_function else _can_end_so(entry, key, how, last):
                    found[number] = Candidate(entry, key, how, rank)
    return [
        each for each in found.values() if not (_is_homophone(run, each.entry) or _is_coincidence(run, each))
    ]


def _is_homophone(run: Morphemes, entry: Entry) -> bool:
    """The name ケン with さん is not 研鑽, and the verb ござい is not the noun 五罪."""
    first = run[0]
    if not is_kana(first.form) or not has_kanji(entry.headword) or first.form in entry.headword:
        return False
    if first.pos.startswith("名詞-固有名詞"):
        return first.form != hiragana(first.form)
    return len(run) == 1 and first.pos.startswith("動詞") and not entry.common and not _inflects(entry)


def _is_coincidence(run: Morphemes, candidate: Candidate) -> bool:
    """彼の方 is in the dictionary, but only as a rare way to write あのかた."""
    first, entry = run[0], candidate.entry
    if len(run) < 3 or not has_kanji(first.form) or not first.reading or first.pos == "名詞-数詞":
        return False
    sounds_right = any(hiragana(form.text[0]) == first.reading[0] for form in entry.readings)
    return not sounds_right and candidate.key != fold(entry.headword)


def _can_end_so(entry: Entry, key: str, how: str, last: Morpheme) -> bool:
    if how == SWAPPED and "exp" not in entry.pos:
        return False
    if not last.inflection or key.endswith(hiragana(last.form[-1])):
        return True
    return _inflects(entry)


def _inflects(entry: Entry) -> bool:
    return any(code.startswith(_INFLECTING) for code in entry.pos)


def is_idiom(entry: Entry) -> bool:
    return any(not IDIOM_NOTES.isdisjoint(sense.notes) for sense in entry.senses)


def _is_grammar(entry: Entry, token: Morpheme) -> bool:
    """The particle も is never 藻, however the dictionary ranks them."""
    also = {"conj", "exp", "suf", "adv"} if len(token.form) > 1 else set()
    return not entry.pos.isdisjoint(GRAMMATICAL | also)


def clues(run: Morphemes, candidate: Candidate) -> list[str]:
    entry, key, how, rank = candidate
    first, last = run[0], run[-1]
    size = "one" if len(run) == 1 else "many"
    written = "".join(each.form for each in run)
    said = "".join(each.reading for each in run[:-1])
    readings = [hiragana(form.text) for form in entry.readings]
    forms = {form.text: form for form in entry.forms}
    sounds_right = said + last.base_reading in readings or said + last.reading in readings
    exact = forms.get(written[: -len(last.form)] + last.base) or forms.get(written)
    script = "kanji" if has_kanji(written) else "kana"
    in_kana = not entry.spellings or any(USUALLY_KANA in sense.notes for sense in entry.senses)
    main = entry.senses[0].pos[0][:5] if entry.senses[0].pos else ""
    general = [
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
        general += (f"{pos} as {code[:2] if code[:2] == 'v5' else code}" for code in entry.pos)
        return [*general, f"lemma {first.lemma in forms}", f"{first.lemma} {word_class(first)} is {entry.id}"]
    shape = [word_class(each) for each in run]
    content = sum(not each.pos.startswith(FUNCTION) for each in run)
    return [
        *general,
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


def word_class(morpheme: Morpheme) -> str:
    if morpheme.pos.startswith(FUNCTION):
        return morpheme.lemma + morpheme.pos[:2]
    return "-".join(morpheme.pos.split("-")[:2])


def spellings(morpheme: Morpheme) -> list[tuple[str, str]]:
    """The ways in which the dictionary might write this token, each with how it differs."""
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
    folded: dict[str, str] = {}
    for text, how in found:
        if text:
            folded.setdefault(fold(text), how)
    return list(folded.items())
