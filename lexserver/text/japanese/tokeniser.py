"""Japanese text as UniDic's short words. It is the one way that Japanese becomes tokens."""

import csv
import re
import threading
from collections.abc import Callable
from functools import lru_cache
from sys import intern

from msgspec import Struct

from lexserver import paths
from lexserver.cache import once
from lexserver.text.japanese.cleaning import clean
from lexserver.text.japanese.script import hiragana

# MeCab's time grows with the square of an unbroken run of one script, so a sentence has a longest length.
_SENTENCE = re.compile(r"(?=\S)[^。！？!?\n]{0,400}(?:[。！？!?]{1,8}[」』）)]{0,4})?")
_TURN = threading.Lock()


class Morpheme(Struct, frozen=True, cache_hash=True, gc=False):
    """What a token is, wherever it stands. The examples are for いっ in 学校へいった."""

    form: str  # いっ, cleaned
    base: str  # いく: the dictionary form, in the writer's spelling
    lemma: str  # 行く: UniDic's one spelling for all of them
    pos: str  # 動詞-非自立可能
    inflection: str  # 五段-カ行
    conjugation: str  # 連用形-促音便
    reading: str  # いっ; empty if the word is unknown
    base_reading: str  # いく
    origin: str  # 和 native, 漢 Chinese, 外 foreign, 混 mixed, 固 a name, 記号; empty if the word is unknown


class Token(Struct, frozen=True, gc=False):
    start: int  # in code points of the text as it was sent
    end: int
    morpheme: Morpheme


def tokenise(text: str) -> list[list[Token]]:
    """The sentences of a text. White space is not a token, and a line end ends a sentence, unless
    the text is hard-wrapped. Ruby and Aozora Bunko's notes are passed over.
    """
    cleaned, starts, ends = clean(text)
    sentences = []
    for sentence in _SENTENCE.finditer(cleaned):
        tokens = []
        end = sentence.start()
        for morpheme in filter(None, map(_morpheme, _parse(sentence[0]).split("\n"))):
            start = cleaned.index(morpheme.form, end)
            end = start + len(morpheme.form)
            tokens.append(Token(starts[start], ends[end - 1], morpheme))
        if tokens:
            sentences.append(tokens)
    return sentences


def _parse(sentence: str) -> str:
    # Threads would silently mix their results, and a tagger for each would map the dictionary again.
    with _TURN:
        return _tagger()(sentence)


@once
def _tagger() -> Callable[[str], str]:
    from fugashi import GenericTagger

    folder = paths.dependency("unidic_lite") / "dicdir"
    # Lines of text are far quicker to take from MeCab than its nodes.
    lines = r'-O "" -F "%m\t%H\n" -U "%m\t%H\n" -E " "'
    return GenericTagger(f'-r "{folder / "mecabrc"}" -d "{folder}" {lines}').parse


@lru_cache(maxsize=2**14)
def _morpheme(line: str) -> Morpheme | None:
    form, _, features = line.rpartition("\t")
    if not form.strip():
        return None
    fields = ["" if field == "*" else field for field in next(csv.reader([features]))]
    pos = "-".join(filter(None, fields[:4]))
    if len(fields) == 6:
        return Morpheme(form, form, form, pos, "", "", "", "", "")
    # A lemma may carry a note that tells it from its homographs, as in 私-代名詞.
    lemma = fields[7].partition("-")[0] or form
    readings = hiragana(fields[17]), hiragana(fields[18])
    own = form, fields[10] or form, lemma, pos, fields[4], fields[5], *readings, fields[12]
    return Morpheme(*map(intern, own))  # most are tags, or the form again
