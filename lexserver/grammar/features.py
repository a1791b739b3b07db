"""What a pattern can ask about one token."""

from lexserver.text.japanese.tokeniser import Morpheme

EDGES = ("^", "$")  # each is the one feature of a token that stands before, or after, every sentence
POTENTIAL = "可能形"
_LONGEST_ENDING = 5

_PARTS_OF_SPEECH = """名詞 普通名詞 固有名詞 数詞 人名 地名 サ変可能 形状詞可能 サ変形状詞可能 副詞可能 助数詞可能
    助数詞 助動詞語幹 代名詞 形状詞 タリ 連体詞 副詞 接続詞 感動詞 動詞 形容詞 非自立可能 助動詞 助詞 格助詞 係助詞
    副助詞 接続助詞 終助詞 準体助詞 接頭辞 接尾辞 名詞的 動詞的 形容詞的 形状詞的 補助記号 句点 読点 括弧開 括弧閉"""
_INFLECTIONS = "五段 上一段 下一段 カ行変格 サ行変格"
_CONJUGATIONS = (
    "語幹 未然形 連用形 終止形 連体形 仮定形 已然形 命令形 意志推量形 促音便 撥音便 イ音便 ウ音便 融合"
)
TAGS = frozenset(f"{_PARTS_OF_SPEECH} {_INFLECTIONS} {_CONJUGATIONS} {POTENTIAL}".split())


def tags(morpheme: Morpheme) -> frozenset[str]:
    """UniDic's tags, and one that it lacks: it files 読める under 読む without saying why."""
    found = TAGS.intersection(f"{morpheme.pos}-{morpheme.inflection}-{morpheme.conjugation}".split("-"))
    is_potential = (
        "下一段" in found and morpheme.lemma[-2:] != morpheme.base[-2:] and _has_no_e(morpheme.lemma)
    )
    return found | {POTENTIAL} if is_potential else found


def names(morpheme: Morpheme) -> list[str]:
    """The form, the =lemma, and the lemma's =*endings, since UniDic keeps compounds such as 話し合う whole."""
    lemma = morpheme.lemma
    endings = (f"=*{lemma[-length:]}" for length in range(1, min(len(lemma), _LONGEST_ENDING + 1)))
    return [morpheme.form, f"={lemma}", *endings]


def _has_no_e(verb: str) -> bool:
    """Whether the verb ends otherwise than in -eru, which 出る, 寝る, 得る and 経る hide in a kanji."""
    return not (verb.endswith("る") and verb[-2:-1] in "えけげせぜてでねへべめれ出寝得経")
