"""How each word of a sentence is read, as a teacher would give it."""

import re
from functools import cache, lru_cache
from itertools import takewhile

from lexserver import paths
from lexserver.tables import read_table
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.counters import NUMERAL, counted, is_counter
from lexserver.text.japanese.jmdict import Entry
from lexserver.text.japanese.neighbours import Rule, ruled
from lexserver.text.japanese.script import has_kanji, hiragana
from lexserver.text.japanese.tokeniser import Morpheme, Token
from lexserver.text.japanese.words import Word, wording

_NUMERATOR = re.compile(f"の{NUMERAL.pattern}")
# The tokeniser gives 時間 and ヶ月 whole, and it is their first character that the number changes.
_AFTER_COUNTER = {"": "", "間": "かん", "月": "げつ", "国": "こく", "所": "しょ", "紀": "き"}
_WIDE_DIGITS = str.maketrans("0123456789", "０１２３４５６７８９")  # as JMdict writes them
_VOICED = dict(
    zip(
        "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽ",
        "かきくけこさしすせそたちつてとはひふへほはひふへほ",
        strict=True,
    )
)


def read_aloud(sentence: list[Token], words: list[Word]) -> list[str]:
    """Each word as it stands, in hiragana; empty if nothing knows its kanji. Digits may stay digits."""
    text = wording(sentence)
    rules = _rules()
    numbers = _numbers(sentence, text) if NUMERAL.search(text) else {}
    readings = []
    for word in words:
        form, start = word.form, word.place
        end = start + len(form)
        is_counted = start in numbers and all(place in numbers for place in range(start, end))
        # A rule for 一日 or 人 is not for the end of 十一日 or 三人.
        is_part = is_counted and (form == "何" or bool(start and NUMERAL.match(text[start - 1])))
        if form in rules and not is_part and (kana := ruled(rules[form], text, start, end)):
            readings.append(kana)
        elif is_counted:
            readings.append("".join(numbers[place] for place in range(start, end)))
        elif not (kana := _in_hiragana(form)):
            morphemes = tuple([token.morpheme for token in word.tokens])
            readings.append(_reading(morphemes, word.stem, word.entry.id if word.entry else None))
        else:
            readings.append(kana)
    return readings


def entry_read(entry: Entry, form: str, reading: str) -> Entry:
    """The entry or, if it lacks this reading, the homograph that has it: 方 as かた."""
    if reading in _readings_of(entry, form) or not has_kanji(form):
        return entry
    return next((each for each in jmdict.find(form) if reading in _readings_of(each, form)), entry)


@lru_cache(maxsize=2**13)
def _in_hiragana(form: str) -> str:
    return "" if has_kanji(form) else hiragana(form)


def _numbers(sentence: list[Token], text: str) -> dict[int, str]:
    """The kana of each character that is part of a number or is its counter, by its place in `text`."""
    starts: dict[int, Morpheme] = {}
    offset = 0
    for token in sentence:
        starts[offset] = token.morpheme
        offset += len(token.morpheme.form)
    said: dict[int, str] = {}
    for number in NUMERAL.finditer(text):
        start, end = number.span()
        first, following = starts.get(start), starts.get(end)
        if first is None or not (first.pos == "名詞-数詞" or first.form in ("何", "一人", "二人")):
            continue
        counter = following.form if following else text[end : end + 1]
        if counter == "分" and _NUMERATOR.match(text, end + 1):
            said.update(enumerate([*counted(number[0], ""), "ぶん"], start))
        elif text.endswith(("月1日", "月一日"), 0, end + 1) and end - start == 1:
            said.update(enumerate(["つい", "たち"], start))
        elif is_counter(counter[:1]) and (rest := _AFTER_COUNTER.get(counter[1:])) is not None:
            if counter != "か" or text.startswith("月", end + 1):
                said.update(enumerate(counted(number[0], counter[0]) + [rest] * bool(rest), start))
        elif number[0] != "何" and (following or end == len(text)):
            said.update(enumerate(counted(number[0], ""), start))
    return said


@lru_cache(maxsize=2**13)
def _reading(morphemes: tuple[Morpheme, ...], stem: int, number: int | None) -> str:
    """The tokeniser's, unless the entry lacks it or has it only as a rarity."""
    kana = [each.reading or hiragana(each.form) for each in morphemes]
    heard, ending = "".join(kana[:stem]), "".join(kana[stem:])
    if number:
        entry, last = jmdict.entry(number), morphemes[stem - 1]
        start = "".join([each.form for each in morphemes[: stem - 1]])
        written, base = start + last.form, start + last.base
        if last.inflection and (listed := _readings_of(entry, base)):
            heard_base = "".join(kana[: stem - 1]) + last.base_reading
            shared = sum(takewhile(bool, map(str.__eq__, last.form, last.base)))
            old, new = hiragana(last.base[shared:]), hiragana(last.form[shared:])
            if not _is_among(heard_base, listed) and listed[0].endswith(old):
                heard = listed[0].removesuffix(old) + new
        # The tokeniser knows nothing of a word that it cut up: it reads 何か as なん and か.
        elif (listed := _readings_of(entry, written)) and not _is_among(
            heard, listed[: 1 if start else None]
        ):
            heard = listed[0]
    return heard + ending if not has_kanji(heard) else ""


def _is_among(heard: str, listed: list[str]) -> bool:
    """Voicing, as in the がいしゃ of 旅行会社, is no disagreement."""
    return heard in listed or _VOICED.get(heard[:1], "") + heard[1:] in listed


def _readings_of(entry: Entry, spelling: str) -> list[str]:
    """The common ones, if it has any. None if it is not spelt so."""
    spelling = spelling.translate(_WIDE_DIGITS)
    if all(form.text != spelling for form in entry.spellings):
        return []
    forms = [form for form in entry.readings if form.only is None or spelling in form.only]
    return [hiragana(form.text) for form in [form for form in forms if form.common] or forms]


@cache
def _rules() -> dict[str, list[Rule]]:
    rules: dict[str, list[Rule]] = {}
    for row in read_table(paths.DATA / "japanese" / "readings.tsv"):
        rules.setdefault(row["written"], []).append(Rule.of(row["reading"], row))
    return rules
