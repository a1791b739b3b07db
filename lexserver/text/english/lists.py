"""The closed lists of English words in data/english/word-lists.tsv."""

from lexserver import paths
from lexserver.tables import read_table

_LISTS = {row["list"]: row["words"].split() for row in read_table(paths.DATA / "english" / "word-lists.tsv")}


def word_list(name: str) -> frozenset[str]:
    return frozenset(_LISTS[name])


FUNCTION_WORDS = word_list("function words")
