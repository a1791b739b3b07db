"""From an inflected form back to the dictionary forms that it could come from.

The grammar is in data/japanese/conjugations.tsv and inflections.tsv. Nothing here knows which words exist.
"""

from collections import defaultdict, deque
from functools import cache
from typing import NamedTuple

from lexserver import paths
from lexserver.tables import read_table
from lexserver.text.japanese.jmdict import Entry

MOST_STEPS = 7

_DOUBTS = {"(classical)": 2.0, "(Kansai)": 1.5, "(literary)": 0.7, "(casual)": 0.7, "(slang)": 2.0}
_DOUBTS |= {"exclamation": 1.5, "stem": 1.0, "imperative": 0.7, "noun": 0.7, "command": 1.0}
_END = "end"
_UNINFLECTED = {"n", "pn", "vs", "adj-na", "adj-t", "adv-to", "adj-ix"}


class Deinflection(NamedTuple):
    text: str  # 食べる
    pos: str  # v1: the class that it would have to be of
    steps: tuple[str, ...]  # ("polite", "past"), from the dictionary form outwards

    @property
    def doubt(self) -> float:
        """How unlikely it is that someone meant this, in tenfold steps. Most text is standard and modern."""
        return 0.8 + sum(0.3 + _DOUBTS.get(step.rpartition(" ")[2], 0) for step in self.steps)

    def fits(self, entry: Entry) -> bool:
        pos = entry.pos
        # JMdict gives some expressions no class, such as ありがとうございます.
        return self.pos in pos or ("exp" in pos and len(self.text) > 3 and self._is_unclassed(pos))

    def describe(self, word: str) -> str:
        """Such as "polite past of 食べる"."""
        return f"{' '.join(self.steps)} of {word}" if self.steps else f"a form of {word}"

    def _is_unclassed(self, pos: set[str]) -> bool:
        return self.pos not in _UNINFLECTED and pos.isdisjoint(_classes())


class _Rule(NamedTuple):
    base: str  # the ending before the rule applies
    follows: str
    name: str
    prefix: str = ""  # the お of お読みになる


def deinflect(text: str) -> list[Deinflection]:
    """Shortest explanation first. `text` is as `fold` leaves it."""
    rules, classes = _rules(), _classes()
    waiting = deque(Deinflection(text, kind, ()) for kind in (_END, "adj-na", *classes))
    seen = {(text, each.pos) for each in waiting}
    found = []
    while waiting:
        form, kind, steps = current = waiting.popleft()
        if form != text and (kind in classes or kind in _UNINFLECTED):
            found.append(current)
        if len(steps) == MOST_STEPS:
            continue
        for length, endings in rules.get(kind, {}).items():
            cut = len(form) - length
            for base, follows, name, prefix in endings.get(form[cut:], ()) if cut >= 0 else ():
                earlier = form[len(prefix) : cut] + base
                if earlier and form.startswith(prefix) and (earlier, follows) not in seen:
                    seen.add((earlier, follows))
                    waiting.append(Deinflection(earlier, follows, (name, *steps) if name else steps))
    return sorted(found, key=lambda each: len(each.steps))


def conjugated(plain: str, pos: str, stem: str) -> str:
    """A verb of this JMdict class in one of the stems of conjugations.tsv; or nothing, if it ends wrongly."""
    rows = (row for row in _conjugations() if row["class"] == pos and plain.endswith(row["plain"]))
    return next((plain.removesuffix(row["plain"]) + row[stem].split()[0].strip("-") for row in rows), "")


@cache
def stem_endings(pos: str) -> list[tuple[str, str]]:
    """A class's plain ending, with each ending that a tokeniser leaves: く with か, き, い, け and こ."""
    pairs = {("い", "く")} if pos == "adj-i" else set()
    for row in _conjugations():
        if row["class"] == pos:
            stems = " ".join(row[stem] for stem in ("negative", "continuative", "conditional")).split()
            stems += [ending[:-1] for stem in ("past", "volitional") for ending in row[stem].split()]
            pairs |= {(row["plain"], stem.strip("-")) for stem in stems}
    return sorted(pairs)


@cache
def _conjugations() -> list[dict[str, str]]:
    return read_table(paths.DATA / "japanese" / "conjugations.tsv")


@cache
def _classes() -> tuple[str, ...]:
    return tuple(dict.fromkeys(row["class"] for row in _conjugations()))


@cache
def _rules() -> dict[str, dict[int, dict[str, list[_Rule]]]]:
    """By what they make, then by the length of their ending, longest first, then by the ending."""
    rows = []
    for row in _conjugations():
        pos, plain, *_ = row.values()
        for stem, endings in list(row.items())[2:]:
            rows += [(stem, ending.strip("-"), _Rule(plain, pos, "")) for ending in endings.split()]
        if pos.startswith("v"):
            rows.append(("verb", plain, _Rule(plain, pos, "")))
    for row in read_table(paths.DATA / "japanese" / "inflections.tsv"):
        for change in row["ending"].split():
            prefix, _, change = change.rpartition("~")
            base, _, ending = change.strip("-").rpartition(">")
            rows.append((row["makes"], ending, _Rule(base, row["follows"], row["name"], prefix)))
    rules: dict[str, dict[int, dict[str, list[_Rule]]]] = defaultdict(lambda: defaultdict(dict))
    for makes, ending, rule in sorted(rows, key=lambda row: -len(row[1])):
        rules[makes][len(ending)].setdefault(ending, []).append(rule)
    return rules
