"""How often each entry of JMdict is used, in each of its forms.

wordfreq counts strings, not words: は is a particle and a tooth, and 食べ is most of 食べる. So a string's
count is shared among the entries that can be written so, by how common JMdict and the JLPT say they are.
"""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from lexserver.learner.features.word_lists import read_frequencies
from lexserver.text.japanese.jmdict import USUALLY_KANA, Entry, Form
from lexserver.words.inflection import stem_endings

Uses = dict[str, float]  # in a billion words, for each form

# Typical Zipf frequencies. `nf01` to `nf48` are ranks in a newspaper, by five hundreds.
_BY_LEVEL = {5: 4.9, 4: 4.5, 3: 4.3, 2: 3.7, 1: 3.6}
_BY_PRIORITY = {"ichi1": 3.8, "spec1": 3.8, "gai1": 3.5, "spec2": 3.2, "ichi2": 3.0, "gai2": 2.8} | {
    f"nf{band:02}": 7.5 - math.log10(500 * band - 250) for band in range(1, 49)
}
_UNMARKED = 2.0
_OLD = {"archaic", "obsolete", "obscure", "rare"}
_AFFIXES = {"suf", "pref", "n-suf", "n-pref", "ctr"}
_GRAMMAR = {"prt", "aux", "aux-v", "aux-adj", "cop"}
# A word is written in kana that is not its usual spelling at most this often.
_MOST_IN_KANA = 0.5
# A string of one or two letters is often a piece of a name or of a longer word, so its count is only
# believed up to this many times what is expected. A longer one is believed.
_MOST_SURPRISE = {1: 5, 2: 150}
_BASIC = 4.5  # and so is the usual form of a word that is expected to be this common


def count_uses(entries: list[Entry], priorities: dict[int, list[str]]) -> dict[int, Uses]:
    frequencies = read_frequencies("ja", 1.0)
    claims = defaultdict(list)
    uses: dict[int, Uses] = {}
    for entry in entries:
        expected = _expected(entry, priorities.get(entry.id, []))
        endings = [pair for code in entry.pos for pair in stem_endings(code)]
        uses[entry.id] = {}
        for form, share in _shares(entry):
            text = unicodedata.normalize("NFKC", form.text).lower()
            strings = {text, *_stems(text, endings)} if endings else (text,)
            counted = [string for string in strings if string in frequencies]
            for string in counted:
                # 考え is the verb more often than the noun.
                claim = 10**expected * share * (1 if string == text else 3)
                claims[string].append((entry.id, form.text, claim, share == 1 and expected >= _BASIC))
            guess = 0 if counted else _uncounted(text, expected, frequencies)
            uses[entry.id][form.text] = 10**guess * share
    for string, claimants in claims.items():
        # An obscure claim does not win the whole count for want of a rival.
        surprise = 10 ** frequencies[string] / (sum(claim for _, _, claim, _ in claimants) + 20)
        most = _MOST_SURPRISE.get(len(string), math.inf)
        for number, text, claim, is_basic in claimants:
            uses[number][text] += claim * (surprise if is_basic else min(surprise, most))
    for entry in entries:
        if not _in_kana(entry):
            most = _MOST_IN_KANA * sum(uses[entry.id][form.text] for form in entry.spellings)
            for form in entry.readings:
                if form.only != ():
                    uses[entry.id][form.text] = min(uses[entry.id][form.text], most)
    return uses


def standing(place: int, form: Form) -> float:
    """How usual a spelling or reading is, beside the first."""
    return 1 if place == 0 else 0.4 if form.common else 0.03


def _expected(entry: Entry, priorities: list[str]) -> float:
    signs = [_BY_PRIORITY[mark] for mark in priorities if mark in _BY_PRIORITY]
    if entry.jlpt:
        signs.append(_BY_LEVEL[entry.jlpt] - (0 if entry.common else 0.6))
    if not signs:
        return _UNMARKED - bool(_OLD.intersection(entry.senses[0].notes))
    pos = entry.senses[0].pos
    if _GRAMMAR.intersection(pos) and _in_kana(entry) and len(entry.readings[0].text) < 3:
        return max(signs) + 1.5
    return max(signs) - (0.3 if _AFFIXES.issuperset(pos) else 0)


def _uncounted(text: str, expected: float, frequencies: dict[str, float]) -> float:
    """wordfreq cuts 気がする up. Unmarked, such a word is as rare as its rarest piece suggests."""
    if expected > _UNMARKED:
        return expected - 0.4
    rarest, start = 6.0, 0
    while start < len(text):
        end = min(start + 6, len(text))
        while end > start + 1 and text[start:end] not in frequencies:
            end -= 1
        # A lone letter is no sign of anything, unless it is a particle.
        is_piece = end > start + 1 or text[start] in "がのをにはもとで"
        rarest = min(rarest, frequencies.get(text[start:end], 0) - (0 if is_piece else 1.5))
        start = end
    return expected - 1.5 + max(rarest - 2, 0) / 2


def _stems(text: str, endings: list[tuple[str, str]]) -> Iterator[str]:
    stems = (text.removesuffix(plain) + ending for plain, ending in endings if text.endswith(plain))
    # A short stem in kana is far more often another word: いる has い.
    return (stem for stem in stems if len(stem) > 1 or stem > "ヿ")


def _in_kana(entry: Entry) -> bool:
    return not entry.spellings or USUALLY_KANA in entry.senses[0].notes


def _shares(entry: Entry) -> Iterator[tuple[Form, float]]:
    """About how often the entry is written in each of its forms, the usual one being 1."""
    in_kana = _in_kana(entry)
    for forms, share in ((entry.spellings, 0.3 if in_kana else 1), (entry.readings, 1 if in_kana else 0.02)):
        for place, form in enumerate(forms):
            yield form, share * standing(place, form)
