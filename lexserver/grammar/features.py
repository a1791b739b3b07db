"""What a pattern can ask about one token."""

import re
from functools import cache

from lexserver.text.japanese.script import KANJI
from lexserver.text.japanese.tokeniser import Morpheme

EDGES = ("^", "$")  # each is the one feature of a token that stands before, or after, every sentence
POTENTIAL = "可能形"
STEM_NOUN = "連用名詞"
_ERU = re.compile("[えけげせぜてでねへべめれ出寝得経]る$")  # four verbs hide their e in a kanji
_STEM = re.compile(f"[{KANJI}].?[いきぎしちびみりえけげせてべめれ]$")
_LONGEST_ENDING = 5

_UNIDIC_TAGS = """
    名詞 普通名詞 固有名詞 数詞 人名 地名 助数詞 助動詞語幹 代名詞
    サ変可能 形状詞可能 サ変形状詞可能 副詞可能 助数詞可能 非自立可能
    動詞 形容詞 形状詞 タリ 連体詞 副詞 接続詞 感動詞 助動詞
    助詞 格助詞 係助詞 副助詞 接続助詞 終助詞 準体助詞
    接頭辞 接尾辞 名詞的 動詞的 形容詞的 形状詞的 補助記号 句点 読点 括弧開 括弧閉
    五段 上一段 下一段 カ行変格 サ行変格
    語幹 未然形 連用形 終止形 連体形 仮定形 已然形 命令形 意志推量形
    促音便 撥音便 イ音便 ウ音便 融合
"""
TAGS = frozenset((*_UNIDIC_TAGS.split(), POTENTIAL, STEM_NOUN))


def tags(morpheme: Morpheme) -> frozenset[str]:
    """UniDic's tags, and two that it lacks: for 読める, which it files under 読む, and for the noun 読み."""
    found = _unidic_tags(morpheme.pos, morpheme.inflection, morpheme.conjugation)
    if "下一段" in found and "動詞" in found and not _ERU.search(morpheme.lemma):
        return found | {POTENTIAL}
    if "普通名詞" in found and _STEM.search(morpheme.form):
        return found | {STEM_NOUN}
    return found


def names(morpheme: Morpheme) -> list[str]:
    """The form, the =lemma, and its =*endings, since UniDic keeps compounds such as 話し合う whole."""
    lemma = morpheme.lemma
    endings = ["=*" + lemma[start:] for start in range(1, len(lemma))[-_LONGEST_ENDING:]]
    return [morpheme.form, f"={lemma}", *endings]


@cache
def _unidic_tags(*fields: str) -> frozenset[str]:
    return TAGS.intersection("-".join(fields).split("-"))
