"""JMdict's keys as a trie, for reading a text against them one token at a time.

Nodes are numbered level by level, so a node's children are neighbours and `str.find` picks among them.
"""

from pathlib import Path

from lexserver.arrays import load_array, load_strings
from lexserver.cache import once
from lexserver.text.artefacts import JMDICT

ROOT = 0
NOWHERE = -1


class Trie:
    def __init__(self, folder: Path) -> None:
        [self._labels] = load_strings(folder, "labels")
        # A memoryview gives plain integers, and sooner than an array gives its own.
        self._first_child = load_array(folder, "first_child").data
        self._first_entry = load_array(folder, "first_entry").data
        self._entries = load_array(folder, "entries").data

    def after(self, node: int, text: str) -> int:
        first = self._first_child
        for character in text:
            node = self._labels.find(character, first[node], first[node + 1])
            if node == NOWHERE:
                break
        return node

    def has(self, key: str, after: int = ROOT) -> bool:
        node = self.after(after, key)
        return node != NOWHERE and self.ends_key(node)

    def ends_key(self, node: int) -> bool:
        return self._first_entry[node] < self._first_entry[node + 1]

    def goes_on(self, node: int) -> bool:
        return self._first_child[node] < self._first_child[node + 1]

    def entries(self, node: int) -> list[int]:
        """Those whose key ends here, the commonest first."""
        return self._entries[self._first_entry[node] : self._first_entry[node + 1]].tolist()


@once
def trie() -> Trie:
    return Trie(JMDICT.folder())
