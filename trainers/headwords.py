"""Rebuild data/chunks/headwords.tsv: the bare multiword headwords of the WikDict dictionaries.

apt install dict-freedict-eng-{bul,fin,ind,jpn,nor}
python -m trainers.headwords /usr/share/dictd
"""

import gzip
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from lexserver import paths

HEADER = """\
# Multiword headwords of English Wiktionary, through DBnary, WikDict and FreeDict (CC BY-SA 3.0).
# `listed` counts the dictionaries that have the headword. Rebuilt by trainers/headwords.py.
headword	class	listed
"""
HEADWORD = re.compile(r"^((?:[a-z]|I\b)(?:[a-z,' -]|\bI\b|God)*[a-z']) /.*/(?: <(\w+)>)?$", re.MULTILINE)
CLASSES = {
    "n": "NOUN",
    "v": "VERB",
    "adj": "ADJ",
    "interjection": "INTJ",
    "phraseologicalUnit": None,  # mostly a tourist's sentences
    "proverb": "INTJ",
    "numeral": None,
    "pn": None,
}


def main(folder: Path) -> None:
    classes: dict[str, Counter[str]] = defaultdict(Counter)
    listed: Counter[str] = Counter()
    for path in sorted(folder.glob("freedict-eng-*.dict.dz")):
        text = gzip.decompress(path.read_bytes()).decode()
        if "WikDict" not in text[:1000]:  # the others have other sources and licences
            continue
        found = [(word, CLASSES.get(label, "ADV")) for word, label in HEADWORD.findall(text)]
        found = [(word, pos) for word, pos in found if pos and re.search("[ -]", word)]
        listed.update({word for word, _ in found})
        for word, pos in found:
            classes[word][pos] += 1
    rows = (f"{word}\t{classes[word].most_common(1)[0][0]}\t{listed[word]}\n" for word in sorted(listed))
    (paths.DATA / "chunks" / "headwords.tsv").write_text(HEADER + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
