"""Inputs drawn from DATA. The English is from corpus/extra, which nothing is trained on."""

import csv
import gzip
import json
import lzma
import re
import tempfile
from collections.abc import Iterable
from functools import cached_property
from itertools import islice, pairwise
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks.everything.interfaces import run_command

_BOOKS_AND_PAPERS = ("eltec.txt.xz", "oanc-biomed.txt.xz")
_DOCUMENT_WORDS = 4000
_WORD_CHARACTERS = 9  # more than any long stretch averages
_COMPOSITION_CHARACTERS = 600


class Query(NamedTuple):
    text: str
    results: int


class Search(NamedTuple):
    text: str
    corpus: str
    folder: Path  # of the corpus's text


class Inputs:
    """A method takes a size and gives a case. After the same `start`, it gives the same cases."""

    def __init__(self, data: Path, scratch: Path, seed: int) -> None:
        self._data, self._scratch, self._seed = data, scratch, seed
        self._corpora: dict[int, Path] = {}
        self.start("")

    def start(self, series: str) -> None:
        self._chance = Random(f"{self._seed} {series}")

    def kanji(self, results: int) -> Query:
        return Query(self._chance.choice(self._drawings)["char"], results)

    def drawing(self, points: int) -> list[list[list[float]]]:
        """With about so many points in each stroke, as a pen reports them."""
        return [_traced(stroke, points) for stroke in self._chance.choice(self._drawings)["strokes"]]

    def headword(self, results: int) -> Query:
        return Query(self._chance.choice(self._words)[1], results)

    def inflected(self, results: int) -> Query:
        return Query(
            self._chance.choice([form for form, word in self._words if form[:-2] == word[:-1]]), results
        )

    def wildcard(self, results: int) -> Query:
        return Query(f"?{self.headword(results).text[1:]}", results)

    def prefix(self, results: int) -> Query:
        return Query(self.reading(results).text[:-1], results)

    def misreading(self, results: int) -> Query:
        return Query(self._chance.choice(self._misreadings)["wrong"], results)

    def reading(self, results: int) -> Query:
        return Query(self._chance.choice(self._misreadings)["right"], results)

    def meaning(self, results: int) -> Query:
        return Query(self._chance.choice(self.vocabulary(20)), results)

    def english(self, words: int) -> str:
        """Running text, in paragraphs."""
        return self._stretch(
            self._chance.randrange(len(self._prose) - _WORD_CHARACTERS * (words + _DOCUMENT_WORDS)), words
        )

    def vocabulary(self, count: int) -> list[str]:
        found: dict[str, None] = {}
        while len(found) < count:
            found |= dict.fromkeys(re.findall(r"\b[a-z]{4,}\b", self.english(2000)))
        return list(islice(found, count))

    def japanese(self, characters: int) -> str:
        """Unrelated sentences, so it has more different words than a real text."""
        paragraphs = []
        while characters > 0:
            paragraphs.append("".join(self._chance.sample(self._sentences, 5)))
            characters -= len(paragraphs[-1])
        return "\n\n".join(paragraphs)

    def compositions(self, count: int) -> Path:
        """A spreadsheet of them."""
        path = Path(tempfile.mkdtemp(dir=self._scratch), "class.csv")
        rows = ((f"Writer {number}", self.japanese(_COMPOSITION_CHARACTERS)) for number in range(count))
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows([("name", "composition"), *rows])
        return path

    def documents(self, words: int) -> Path:
        """A folder of them. None overlaps another, which would make chunks of its every sentence."""
        length = _DOCUMENT_WORDS * _WORD_CHARACTERS
        starts = self._chance.sample(
            range(0, len(self._prose) - 2 * length, length), words // _DOCUMENT_WORDS
        )
        return self._folder(self._stretch(start, _DOCUMENT_WORDS) for start in starts)

    def notes(self, count: int) -> Path:
        """A folder of short texts."""
        return self._folder(self.english(200) for _ in range(count))

    def search(self, words: int) -> Search:
        """A word, in a corpus of so many. The corpus is added if it is not there."""
        name = f"words-{words}"
        if words not in self._corpora:
            self._corpora[words] = self._apart(name).documents(words)
            run_command("corpus", "add", name, self._corpora[words])
        return Search(self._chance.choice(self.vocabulary(20)), name, self._corpora[words])

    def _stretch(self, after: int, words: int) -> str:
        return re.compile(rf"\s*(?:\S++\s++){{{words}}}").match(self._prose, self._prose.index("\n", after))[
            0
        ]

    def _folder(self, texts: Iterable[str]) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        for number, text in enumerate(texts):
            (folder / f"{number}.txt").write_text(text, "utf-8")
        return folder

    def _apart(self, series: str) -> "Inputs":
        other = Inputs(self._data, self._scratch, self._seed)
        other._prose = self._prose
        other.start(series)
        return other

    @cached_property
    def _prose(self) -> str:
        packed = ((self._data / "corpus/extra" / name).read_bytes() for name in _BOOKS_AND_PAPERS)
        text = "".join(lzma.decompress(each).decode() for each in packed)
        return "\n\n".join(line for line in text.splitlines() if line and not line.startswith("# "))

    @cached_property
    def _sentences(self) -> list[str]:
        with gzip.open(self._data / "japanese/tatoeba_ja_en.tsv.gz", "rt", encoding="utf-8") as file:
            return [text for line in file if (text := line.split("\t")[1]).endswith("。")]

    @cached_property
    def _words(self) -> list[tuple[str, str]]:
        """As written in a sentence, and as a dictionary has it."""
        sentences = self._json_lines("japanese/indexed-sentences.jsonl")
        pairs = (
            (each["ja"][start:end], word) for each in sentences for start, end, word, *_ in each["words"]
        )
        return sorted({pair for pair in pairs if len(pair[1]) > 1})

    @cached_property
    def _misreadings(self) -> list[dict[str, str]]:
        with (self._data / "japanese/misreadings.tsv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    @cached_property
    def _drawings(self) -> list[dict[str, Any]]:
        return self._json_lines("kanji/drawings.jsonl")[1::2]  # the weights were set on the others

    def _json_lines(self, name: str) -> list[dict[str, Any]]:
        return list(map(json.loads, (self._data / name).read_text("utf-8").splitlines()))


def _traced(corners: list[list[float]], points: int) -> list[list[float]]:
    steps = max(1, points // len(corners))
    between = (
        [round(x + (next_x - x) * step / steps, 1), round(y + (next_y - y) * step / steps, 1)]
        for (x, y), (next_x, next_y) in pairwise(corners)
        for step in range(steps)
    )
    return [*between, corners[-1]]
