import pytest

from lexserver import paths
from lexserver.corpus.decisions import Decision
from lexserver.reader.highlight import highlight
from lexserver.tables import read_table
from lexserver.text.japanese import jmdict


def gloss(text, form):
    [word] = [word for word in highlight(text)["words"] if text[slice(*word["span"])] == form]
    return word["gloss"]


@pytest.mark.parametrize(
    ("text", "form", "meaning"),
    [
        ("犬と猫がいる。", "と", "and; with"),
        ("雨だと思う。", "と", "(quote) that"),
        ("春になると花が咲く。", "と", "when; if"),
        ("猫が寝ている。", "が", "(subject)"),
        ("探したが、無かった。", "が", "but"),
        ("ここで泳ぐな。", "な", "don't"),
        ("もう来るはずだ。", "はず", "should; is expected to"),
        ("食べたあと、寝た。", "あと", "after"),
        ("目が痛い。", "目", "eye"),
        ("誤りはございません。", "ございません", "to be (polite)"),
        ("腹を立てて帰った。", "立てて", "to stand up; to put up"),
    ],
)
def test_a_gloss_suits_the_sentence(text, form, meaning):
    assert gloss(text, form) == meaning


def test_a_suffix_is_not_glossed_as_its_noun():
    assert "eye" not in gloss("十七人目の客だ。", "目")


@pytest.mark.parametrize(
    ("text", "stray"), [("二十三人が来た。", "三人"), ("二〇二四年に生まれた。", "２０")]
)
def test_no_word_is_cut_out_of_a_number(text, stray):
    assert stray not in [word["lemma"] for word in highlight(text)["words"]]


def test_a_name_is_not_a_word_that_sounds_like_it():
    assert "研鑽" not in [word["lemma"] for word in highlight("ケンさんの犬は白い。")["words"]]


def test_one_word_may_have_two_glosses_in_a_text():
    text = "猫が来たが、犬は来なかった。"
    assert [word["gloss"] for word in highlight(text)["words"] if word["lemma"] == "が"] == [
        "(subject)",
        "but",
    ]


def test_every_row_is_for_a_word_that_the_reader_can_name():
    for row in read_table(paths.DATA / "japanese" / "glosses.tsv"):
        names = [
            name for entry in jmdict.find(row["word"]) for name in (entry.headword, entry.readings[0].text)
        ]
        assert row["word"] in names


def test_a_lexicographers_decisions_are_obeyed():
    decisions = [
        Decision("気 が する", "気がする", "rejected", ""),
        Decision("手 に 入れる", "手に入れる", None, "to get"),
    ]
    chunks = highlight("車を手に入れた気がする。", decisions=decisions)["chunks"]
    assert [(chunk["chunk"], chunk["gloss"]) for chunk in chunks] == [("手に入れる", "to get")]
