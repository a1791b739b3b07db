"""Forms that learners often get wrong, from data/writing/mistakes.tsv: 難しいでした for 難しかったです."""

from collections.abc import Iterator
from typing import NamedTuple

from lexserver import paths
from lexserver.cache import once
from lexserver.grammar.matching import Matcher
from lexserver.tables import read_table
from lexserver.text.japanese.tokeniser import Morpheme, Token
from lexserver.text.japanese.words import wording
from lexserver.words.inflection import conjugated

TABLE = paths.DATA / "writing" / "mistakes.tsv"

_STEMS = ("negative", "continuative", "te", "past")
# JMdict's classes, by UniDic's lemma, by its inflection, or else by the last kana.
_CLASSES = {"行く": "v5k-s", "問う": "v5u-s", "カ行変格": "vk", "サ行変格": "vs-i"} | dict(
    zip("うくぐすつぬぶむる", (f"v5{letter}" for letter in "ukgstnbmr"), strict=True)
)


class Correction(NamedTuple):
    span: tuple[int, int]
    typed: str
    meant: str
    why: str


def find_mistakes(sentence: list[Token]) -> Iterator[Correction]:
    rows, matcher = _known()
    for ((start, end), *_), number in matcher.find(sentence):
        marked = [at for at, token in enumerate(sentence) if start <= token.start < end]
        first, last, row = marked[0], marked[-1] + 1, rows[number]
        meant = row["meant"].format_map(_forms(sentence[first].morpheme))
        if meant in ("", wording(sentence[first:last])):
            continue
        # The neighbour that makes it wrong is quoted too: 頑張りたい, and not just 頑張り.
        before = sentence[first - 1 : first] if row["notation"].startswith("<") else []
        after = sentence[last : last + 1] if row["notation"].endswith(">") and not before else []
        quoted = [*before, *sentence[first:last], *after]
        meant = wording(before) + meant + wording(after)
        yield Correction((quoted[0].start, quoted[-1].end), wording(quoted), meant, row["why"])


def _forms(word: Morpheme) -> dict[str, str]:
    plain = word.base
    regular = _CLASSES.get(plain[-1], "") if word.inflection.startswith("五段") else "v1"
    kind = _CLASSES.get(word.lemma) or _CLASSES.get(word.inflection, regular)
    stems = {stem: conjugated(plain, kind, stem) for stem in _STEMS}
    return {"word": word.form, "plain": plain, "root": "よ" if plain == "いい" else plain[:-1], **stems}


@once
def _known() -> tuple[list[dict[str, str]], Matcher]:
    rows = read_table(TABLE)
    return rows, Matcher(row["notation"] for row in rows)
