"""A Japanese word's meaning in brief: from data/japanese/glosses.tsv, or else from JMdict."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from lexserver import paths
from lexserver.cache import once
from lexserver.tables import read_table
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.jmdict import USUALLY_KANA, Sense
from lexserver.text.japanese.neighbours import Rule
from lexserver.vocabulary.wording import clipped, without_asides

GLOSS_LENGTH = 28  # beyond which a second meaning is left to the card

# The starts of JMdict's codes for the senses that suit each use of a word.
_SENSES = {
    "helper": ("aux",),
    "counter": ("ctr",),
    "suffix": ("suf", "n-suf", "ctr"),
    "prefix": ("pref", "n-pref"),
    "ADV": ("adv",),
    "ADP": ("prt",),
    "NOUN": ("n", "adj-n"),
}
_BOUND = ("helper", "counter", "suffix", "prefix")  # the 目 of 三番目 is no eye
_DATED = frozenset({"archaic", "obsolete", "obscure"})


class Glosses(NamedTuple):
    usual: str
    beside: list[Rule]  # other glosses, for when it has certain neighbours


def glosses(number: int, word: str, tag: str, written: str = "", use: str = "") -> Glosses:
    """`word` heads the entry, `tag` is UniDic's for its first token, and `use` may be a key of `_SENSES`."""
    beside = []
    for start, rule in _written().get(word, ()):
        if tag.startswith(start):
            if rule.before or rule.after:
                beside.append(rule)
            elif start or use not in _BOUND:
                return Glosses(rule.outcome, beside)
    return Glosses(_listed(number, written, use), beside)


@lru_cache(maxsize=2**13)
def _listed(number: int, written: str, use: str) -> str:
    """Of the entry's first sense that suits this spelling and use."""
    entry = jmdict.entry(number)
    codes = _SENSES.get(use, ("",))
    spellings = {form.text for form in entry.spellings}

    def misfit(sense: Sense) -> tuple[bool, ...]:
        only = sense.only or ()
        return (
            not _DATED.isdisjoint(sense.notes),
            written in spellings and not spellings.isdisjoint(only) and written not in only,
            not any(code.startswith(codes) for code in sense.pos),
            use == "helper" and USUALLY_KANA not in sense.notes,
        )

    sense = min(entry.senses, key=misfit) if len(entry.senses) > 1 else entry.senses[0]
    first, *others = map(without_asides, sense.glosses[:2] or [""])
    both = "; ".join([first, *others])
    return clipped(both if len(both) <= GLOSS_LENGTH else first)


@once
def _written() -> dict[str, list[tuple[str, Rule]]]:
    rows = defaultdict(list)
    for row in read_table(paths.DATA / "japanese" / "glosses.tsv"):
        rows[row["word"]].append((row["tag"], Rule.of(row["gloss"], row)))
    return rows
