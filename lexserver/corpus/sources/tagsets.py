"""Other people's tags as Universal tags, by the tables in data/tagsets/."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from lexserver import paths
from lexserver.tables import read_table

# Tag sets share many tags. Where a file's tags fit several equally, the earlier wins.
_NAMES = ("universal", "penn", "treetagger", "claws5", "claws7", "brown")
_LEAST_COVERAGE = 0.8
_DECORATION = re.compile(
    r"""
      (?<=\w)[-+|/].*       # the second guess in NN2-VVZ, the clitic in PPS+BEZ, the title mark in NN-TL
    | (?<=[^\w-])-[A-Z-]+$  # the same mark on punctuation
    | (?<=\w)[*%@]+         # Brown's negative, CLAWS's rarity marks
    | (?<=\w)[2-9][1-9]$    # the ditto in II31 II32 II33
    """,
    re.VERBOSE,
)


class Tagset:
    def __init__(self, name: str = "") -> None:
        """The table of this name. With no name, a tag set in which no tag is known."""
        self.name = name
        # By tag, then by word; "" stands for any word.
        self._table: dict[str, dict[str, str]] = {}
        for row in read_table(paths.DATA / "tagsets" / f"{name}.tsv") if name else ():
            for tag in row["tags"].split():
                self._table.setdefault(tag, {}).update(
                    dict.fromkeys(row["words"].split() or [""], row["pos"])
                )

    def pos(self, tag: str, form: str = "") -> str:
        """The Universal tag, or "" if the tag is unknown."""
        by_word = self._table.get(tag) or self._table.get(tag.upper())
        if by_word is None:
            by_word = self._table.get(_DECORATION.sub("", tag.upper()), {"": ""})
        return by_word[""] if len(by_word) == 1 else by_word.get(form.lower().replace("’", "'"), by_word[""])


def best_tagset(tags: Iterable[str]) -> Tagset:
    """The tag set that knows most of these tags. German or Czech tags match some by chance, and get none."""
    counts = Counter(tags)
    known = {tagset: sum(n for tag, n in counts.items() if tagset.pos(tag)) for tagset in _tagsets()}
    best = max(known, key=known.__getitem__)
    return best if known[best] > _LEAST_COVERAGE * counts.total() else Tagset()


@cache
def _tagsets() -> list[Tagset]:
    return list(map(Tagset, _NAMES))
