from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexserver.grammar.matching import Matcher
from lexserver.grammar.notation import LONGEST_GAP, NotationError
from lexserver.grammar.patterns import notation
from lexserver.text.japanese.tokeniser import tokenise


def marks(source, text):
    matcher = Matcher([source])
    found = [spans for sentence in tokenise(text) for spans, _ in matcher.find(sentence)]
    return ["…".join(text[start:end] for start, end in spans) for spans in found]


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("について", "猫について話す", ["について"]),  # three tokens
        ("につ いて", "猫について話す", ["について"]),
        ("につ", "猫について話す", []),  # ends inside a token
        ("こと", "そんな事", ["事"]),
        ("食べる", "食べた", []),
        ("食べる~", "食べた", ["食べ"]),
        ("[=行く]", "学校へいった", ["いっ"]),
        ("[=*合う]", "話し合う服が合う", ["話し合う"]),
        ("[動詞 命令形]", "走る。走れ。", ["走れ"]),
        ("[助詞 !が|を]", "猫が魚を庭で食べる", ["で"]),
        ("[可能形]", "読める。食べる。出る。", ["読める"]),
        ("[Verb 意志推量形]", "行こう", ["行こう"]),
        ("(猫|犬) が?", "猫と犬が", ["猫", "犬が"]),
        ("<Noun> から", "駅から近いから", ["から"]),
        ("^ 猫 | 犬 $", "猫と犬と猫と犬", ["猫", "犬"]),
        ("猫 <[!助詞]>", "猫", []),  # the end of the sentence is no token
        ("猫 … 犬", "猫と鳥と犬", ["猫…犬"]),
        ("猫 … 犬", "猫" + "と鳥" * LONGEST_GAP + "と犬", []),
        ("猫 unless <黒い> 猫", "黒い猫と白い猫が", ["猫"]),
    ],
)
def test_what_the_notation_means(source, text, expected):
    assert marks(source, text) == expected


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("", "empty"),
        ("(は|)", "empty"),
        ("(は", r"Add “\)”"),
        ("<は", "Add “>”"),
        ("[動詞", "Add “]”"),
        ("は)", "closes nothing"),
        ("[]", "says nothing"),
        ("[動詩]", "“動詩” is not a tag"),
        ("Nuon は", "“Nuon” is not"),
        ("は??", "“\\?” is not"),
        ("<Noun> は?", "without marking"),
        ("は unless <は>", "without marking"),
        ("(" * 999 + "は", "too deep"),
    ],
)
def test_bad_notation_names_its_fault(source, fault):
    with pytest.raises(NotationError, match=fault):
        notation().rule(source)


SIGNS = [*"()<>[]|?~…^$!=* はが猫", " unless ", "Noun", "Not", "動詞", "[動詞]", "こと"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(SIGNS), max_size=10).map("".join) | st.text(max_size=12))
def test_any_notation_runs_or_is_refused(source):
    with suppress(NotationError):
        assert all(marks(source, "猫が走ることはない。"))


WELL_FORMED = st.recursive(
    st.sampled_from(["猫", "が", "走る~", "Noun", "Not", "[助詞]", "[!動詞]", "…", "^", "$"]),
    lambda part: st.builds(
        str.format, st.sampled_from(["{} {}", "({}|{})", "<{}> {}", "({})? {}"]), part, part
    ),
    max_leaves=5,
)


@given(WELL_FORMED)
def test_well_formed_notation_marks_only_the_text(source):
    text = "猫が走らない。"
    for found in marks(f"({source}) が", text):
        assert found.endswith("が")
        assert all(piece in text for piece in found.split("…"))
