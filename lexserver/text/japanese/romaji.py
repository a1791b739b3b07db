"""From romaji to kana, and from kana to how it sounds, so that every way of typing a reading meets."""

import re
import unicodedata
from functools import cache
from itertools import islice

from lexserver import paths
from lexserver.tables import read_table
from lexserver.text.japanese.script import fold

MOST_READINGS = 12

_LONG = {"a": "aa", "i": "ii", "u": "uu", "e": "ee", "o": "ou"}
_VOWELS = {
    "あ": "あかがさざただなはばぱまやらわゃ",
    "い": "いきぎしじちにひびぴみり",
    "う": "うくぐすずつぬふぶぷむゆるゅ",
    "えい": "えけげせぜてでねへべぺめれ",
    "おう": "おこごそぞとどのほぼぽもよろょ",
}
_LENGTHENING = re.compile("|".join(f"(?<=[{kana}])[{vowels}]" for vowels, kana in _VOWELS.items()))
_SAME_SOUND = str.maketrans("ぢづをゐゑゔぁぃぅぇぉゎゕゖ〜~", "じずおいえぶあいうえおわかけーー", "・ =゠、")
_V_SOUNDS = {"ゔぁ": "ば", "ゔぃ": "び", "ゔぇ": "べ", "ゔぉ": "ぼ", "ゔゅ": "びゅ"}
_V_SOUND = re.compile("|".join(_V_SOUNDS))
# What the table of syllables cannot say, since it depends on the letters around. The first that fits holds.
_IN_CONTEXT = [
    (re.compile(letters), kana)
    for letters, kana in (
        ("(?<= )wa(?= |$)", ["は", "わ"]),
        ("(?<= )w?o(?= |$)", ["を"]),
        ("(?<= )e(?= |$)", ["へ", "え"]),
        ("nn(?![aiueoy])|n'|n-(?=[aiueoy])|xn|n(?![aiueoy])|m(?=[bmp])", ["ん"]),
        (r"([b-df-hj-mp-tv-z])(?=\1)|t(?=ch)", ["っ"]),
        ("(?<=o)h(?![aiueoy])", ["う"]),
        ("-", ["ー", ""]),
        ("[ ']", [""]),
        ("[^\x00-\u024f]|[*?]", []),  # kana, kanji and wildcards stand for themselves
    )
]
_N_BEFORE_VOWEL = re.compile("nn?(?=[aiueoy])")


def to_kana(typed: str) -> list[str]:
    """The hiragana that this could spell, likeliest first; none if it is not romaji."""
    text = unicodedata.normalize("NFD", fold(typed).replace("’", "'"))
    text = re.sub("([aiueo])[\u0304\u0302]", lambda vowel: _LONG[vowel[1]], text)
    text = unicodedata.normalize("NFC", text)
    # For each place in the text, the best readings of the rest, with how many unlikely choices they made.
    rests: dict[int, list[tuple[int, str]]] = {len(text): [(0, "")]}
    for start in reversed(range(len(text))):
        choices = enumerate(_choices(text, start))
        readings = [
            (min(place, 1) + doubts, kana + rest)
            for place, (kana, end) in choices
            for doubts, rest in rests[end]
        ]
        rests[start] = sorted(dict.fromkeys(readings), key=lambda each: each[0])[: 2 * MOST_READINGS]
    return list(islice(dict.fromkeys(kana for _, kana in rests[0] if kana), MOST_READINGS))


def sound(kana: str) -> str:
    """Folded kana as it is said, with ー for a long vowel: とうきょう and とーきょお are both とーきょー."""
    kana = _V_SOUND.sub(lambda found: _V_SOUNDS[found[0]], kana) if "ゔ" in kana else kana
    return _LENGTHENING.sub("ー", kana.translate(_SAME_SOUND))


def short_sound(kana: str) -> str:
    """The sound without its vowel lengths, as in "Tokyo"."""
    return sound(kana).replace("ー", "")


def _choices(text: str, start: int) -> list[tuple[str, int]]:
    """Each kana that could come next, and where its letters end."""
    for rule, kanas in _IN_CONTEXT:
        if found := rule.match(text, start):
            return [(kana, found.end()) for kana in kanas or [found[0]]] + _syllabic_n(text, start)
    syllables = _syllables()
    ends = range(start + 1, min(start + 4, len(text)) + 1)
    choices = [(kana, end) for end in ends for kana in syllables.get(text[start:end], ())]
    return choices + _syllabic_n(text, start)


def _syllabic_n(text: str, start: int) -> list[tuple[str, int]]:
    """ん before a vowel, typed as nn or without its apostrophe: "kinen" is きねん or きんえん."""
    found = _N_BEFORE_VOWEL.match(text, start) if start else None
    return [("ん", found.end())] if found else []


@cache
def _syllables() -> dict[str, list[str]]:
    return {
        letters + vowel: row[vowel].split()
        for row in read_table(paths.DATA / "japanese" / "romaji.tsv")
        for letters in row["letters"].split(" ")
        for vowel in _LONG
    }
