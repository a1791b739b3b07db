"""Which verb was meant, where its spelling leaves a choice. Otherwise one chunk would be counted as two."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import count

import numpy as np

from lexserver.text.english.words import Analysis, Word
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import is_kana

_CASES = {"は": "がを", "も": "がを", "の": "が"}  # that a particle can stand for
_WRITTEN_ALIKE = {"行っ": ("行く", "行う"), "通っ": ("通る", "通う")}


def with_verbs_resolved(analysis: Analysis) -> Analysis:
    """A doubtful verb is the one that a set phrase has, or else that the text spells out after that noun."""
    words, ids = analysis.running_words(), analysis.word_ids.copy()
    places = (
        (place, (noun.lemma, particle.form), verb)
        for place, (noun, particle, verb) in enumerate(zip(words, words[1:], words[2:], strict=False), 2)
        if verb.pos == "VERB" and particle.pos == "ADP" and noun.pos == "NOUN"
    )
    doubtful, spelt_out = [], defaultdict[tuple[str, str], Counter[str]](Counter)
    for place, after, verb in places:
        if is_kana(verb.form) or verb.form in _WRITTEN_ALIKE:
            doubtful.append((place, after, verb))
        else:
            spelt_out[after][verb.lemma] += 1

    numbers: dict[Word, int] = defaultdict(count(len(analysis.words)).__next__, zip(analysis.words, count()))
    for place, after, verb in doubtful:
        choices = _WRITTEN_ALIKE.get(verb.form) or _sounding_like(verb.lemma).values()
        likeliest = max(choices, key=spelt_out[after].__getitem__, default="")
        lemma = _in_set_phrase(*after, verb.lemma) if is_kana(verb.form) else None
        if not lemma and spelt_out[after][likeliest]:
            lemma = likeliest
        ids[place] = numbers[verb._replace(lemma=lemma or verb.lemma)]
    used, ids = np.unique(ids, return_inverse=True)
    listed = list(numbers)
    return analysis._replace(words=[listed[each] for each in used.tolist()], word_ids=ids.astype(np.int32))


@lru_cache(maxsize=2**14)
def _in_set_phrase(noun: str, particle: str, verb: str) -> str | None:
    """The verb of that sound which JMdict writes after the noun: 目がさめる has 覚める, and not 冷める."""
    verbs = _sounding_like(verb)
    for case in _CASES.get(particle, [particle]):
        for spelling in verbs:
            for phrase in jmdict.find(noun + case + spelling):
                usual = (form.text.rpartition(case)[2] for form in phrase.spellings)
                return verbs[next(filter(verbs.__contains__, usual), spelling)]
    return None


@lru_cache(maxsize=2**12)
def _sounding_like(verb: str) -> dict[str, str]:
    """Each spelling of a verb and of its homophones, with its headword. Empty if it has no homophone."""
    own = [entry for entry in jmdict.find(verb) if entry.headword == verb][:1]
    alike = own + [other for entry in own for other in jmdict.find(entry.readings[0].text)]
    spellings: dict[str, str] = {}
    for entry in alike:
        if entry.pos & own[0].pos - {"vi", "vt"}:  # it is conjugated alike
            for form in entry.spellings:
                spellings.setdefault(form.text, entry.headword)
    return spellings if len(set(spellings.values())) > 1 else {}
