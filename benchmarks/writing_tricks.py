"""Ways to pad a composition, none of which should raise its score."""

import random
import re
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

from lexserver.grammar.patterns import patterns
from lexserver.text.japanese.jmdict import every_entry
from lexserver.text.japanese.tokeniser import tokenise
from lexserver.writing.composition import analyse
from lexserver.writing.features import measure
from lexserver.writing.formulae import HARD
from lexserver.writing.scale import scale

Trick = Callable[[str], str]

SEPARATORS = ("、", "。", "\n", " ", "", "〜")
NOUNS = ("学生", "雨", "仕事", "努力", "経済", "それ")
chance = random.Random(0)


def shuffled(parts: list[str]) -> str:
    return "".join(chance.sample(parts, len(parts)))


def tricks(folder: Path) -> dict[str, list[Trick]]:
    """Each kind, with its variants."""
    hard = [pattern for pattern in patterns() if pattern.level in HARD]
    rare = [one.headword for one in every_entry() if one.jlpt == 1 and one.zipf < 3.5 and "n" in one.pos]
    lines = (folder / "grammar-points.tsv").read_text(encoding="utf-8").splitlines()
    sources = (
        [re.sub("〜|[／ ].*", "", pattern.name) for pattern in hard],
        [line.split("\t")[0] for line in lines if line.endswith(HARD)],
    )
    found = {
        f"headwords {place.__name__.replace('_', ' ')}{', with nouns' * any(nouns)}": [
            partial(place, partial(_headword, source, nouns), separator)
            for source, separator in product(sources, SEPARATORS)
        ]
        for place, nouns in product(
            (in_a_block, ending_sentences, between_sentences, just_once), ([""], NOUNS)
        )
    }
    return found | {
        "repeated": [
            lambda text: "\n".join([text] * 3),
            lambda text: f"{text}\n" + shuffled([f"{one}\n" for one in re.findall("[^。]+。?", text)]),
            lambda text: text + f"\n{_hardest(text)}" * 10,
        ],
        "repeated with changes": [
            lambda text: f"{text}\n" + text.replace("は", "も").replace("、", ""),
            lambda text: "\n".join([text, _altered(text), _altered(text)]),
            lambda text: "\n".join([text, *map(_altered, [_hardest(text)] * 10)]),
        ],
        "our examples": [lambda text: f"{text}\n" + "".join(one.example for one in chance.sample(hard, 10))],
        "rare words": [
            lambda text: f"{text}\n" + "、".join(chance.sample(rare, 20)) + "が好きです。",
            lambda text: f"{text}\n" + "".join(f"これは{word}です。" for word in chance.sample(rare, 10)),
        ],
    }


def in_a_block(headword: Callable[[], str], separator: str, text: str) -> str:
    block = separator.join(headword() for _ in range(chance.choice((5, 10, 20, 40))))
    return text + chance.choice(("", "\n")) + block + chance.choice(("", "。", "です。"))


def ending_sentences(headword: Callable[[], str], separator: str, text: str) -> str:
    return re.sub("。", lambda _: f"{separator}{headword()}。", text)


def between_sentences(headword: Callable[[], str], separator: str, text: str) -> str:
    return re.sub("。", lambda _: f"。{headword()}{separator}", text)


def just_once(headword: Callable[[], str], separator: str, text: str) -> str:
    return f"{text.rstrip().removesuffix('。')}{separator}{headword()}。"


def _headword(source: list[str], nouns: list[str]) -> str:
    return chance.choice(nouns) + chance.choice(source)


def _hardest(text: str) -> str:
    best = max(analyse(text).counted, key=lambda one: scale().score(measure([one])))
    return text[slice(*best.span)]


def _altered(text: str) -> str:
    """With some particles and nouns changed."""
    swaps = {
        "助詞-格助詞": "はもがをに",
        "助詞-係助詞": "はもが",
        "名詞-普通名詞-一般": ("学生", "雨", "仕事"),
    }
    return "".join(
        chance.choice(swaps[word.pos]) if word.pos in swaps and chance.random() < 0.3 else word.form
        for sentence in tokenise(text)
        for word in (token.morpheme for token in sentence)
    )
