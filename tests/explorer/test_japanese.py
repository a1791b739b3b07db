"""A Japanese corpus, through the same index, miner and concordance as an English one."""

import unicodedata

import pytest
from playwright.sync_api import expect

from lexserver.corpus import catalogue

GOT = [
    "切符を手に入れた",
    "地図を手に入れました",
    "車を手に入れたい",
    "薬を手にいれた",
    "情報を手に入れて喜んだ",
    "写真を手に入れる",
]
MINDED = [
    "車に気をつけて",
    "犬に気を付けてください",
    "火に気をつけなさい",
    "足元に気をつけます",
    "体に気をつけた",
    "言葉に気をつける",
]
ROWS = [
    *((f"彼は{clause}。", f"He got hold of thing {n}.") for n, clause in enumerate(GOT)),
    *((f"{clause}。", f"Please mind danger {n}.") for n, clause in enumerate(MINDED)),
    ("図書館でテレビを見ました。とても面白かった。", "I watched television, in the library. It was fun."),
    *((f"今日は{n}人が朝から晩まで歩いて、川で泳いだ。", f"They walked, and swam {n}.") for n in range(40)),
]
TABLE = "id\tja\ten\n" + "".join(f"{n}\t{ja}\t{en}\n" for n, (ja, en) in enumerate(ROWS))


@pytest.fixture
def corpus(build, add_corpus):
    from lexserver.text.artefacts import ALL

    build(ALL)
    return add_corpus("nihongo", {"sentences.tsv": TABLE})


def chunks(client, word):
    answer = client.get("/api/chunks", query_string={"word": word, "corpus": "nihongo"})
    return {chunk["chunk"]: chunk["frequency"] for chunk in answer.json["chunks"]}


def matches(client, query):
    answer = client.get("/api/concordance", query_string={"q": query, "corpus": "nihongo"})
    return [line["match"] for line in answer.json["lines"]]


def test_chunks_are_cited_as_a_dictionary_would_with_spellings_counted_together(corpus, client):
    assert corpus.summary["language"] == "ja"
    assert next(iter(chunks(client, "手").items())) == ("手に入れる", 6)
    assert next(iter(chunks(client, "気").items())) == ("気をつける", 6)
    assert next(iter(chunks(client, "気を付けました"))) == "気をつける"
    assert not [chunk for chunk in chunks(client, "手") if chunk[-1] in "をにたて"]


def test_homophones_count_together_and_chunks_are_whole(corpus, add_corpus):
    sentences = [
        *(f"{when}目が{verb}。" for when in ("朝、", "夜中に") for verb in ("覚めた", "さめた")),
        *(f"{when}雪が{verb}。" for when in ("朝、", "夜中に") for verb in ("降ります", "ふった")),
        *(f"{who}を動物園に連れて行った。" for who in ("弟", "娘", "犬")),
        *(f"{what}に耳を傾けた。" for what in ("話", "歌", "声", "噂", "音")),
        *(f"{what}に耳を傾けない。" for what in ("母", "父")),
    ]
    table = add_corpus("more", {"a.tsv": TABLE, "b.tsv": "\n".join(sentences)}).table
    found = {chunk.pattern: (chunk.chunk, chunk.frequency) for chunk in table}
    assert found["目 が 覚める"][1] == found["雪 が 降る"][1] == 4
    assert found["に 耳 を 傾ける"] == ("〜に耳を傾ける", 7)
    assert not [chunk for chunk, _ in found.values() if chunk.endswith(("連れる", "傾けない"))]


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("気をつける", 6),
        ("手に入れました", 1),
        ("図書館", 1),
        ("ﾃﾚﾋﾞ", 1),
        (unicodedata.normalize("NFD", "テレビを見る"), 1),
        ("彼は _ を", 6),
        ('[lemma="手"] [] [pos="VERB"]', 6),
        ("見ました とても", 0),
    ],
)
def test_the_concordance_takes_japanese_as_people_type_it(corpus, client, query, count):
    assert len(matches(client, query)) == count


def test_lines_have_no_spaces(corpus, client):
    (line,) = client.get("/api/concordance?q=テレビ&corpus=nihongo").json["lines"]
    assert line["left"] + line["match"] + line["right"] == ROWS[12][0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "excel.csv",
            ("番号,文,訳\r\n" + "".join(f'{n},{ja},"{en}"\r\n' for n, (ja, en) in enumerate(ROWS))).encode(
                "cp932"
            ),
        ),
        ("bare.tsv", "".join(f"{n}\tjpn\t{ja}\n" for n, (ja, _) in enumerate(ROWS)).encode("utf-16")),
        ("lines.txt", "\n".join(ja for ja, _ in ROWS).encode("utf-8-sig")),
    ],
)
def test_other_ways_of_saving_the_sentences_give_the_same_words(corpus, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    added = catalogue.add_corpus("again", [str(tmp_path / name)])
    assert (added["language"], added["tokens"]) == ("ja", corpus.summary["tokens"])


def test_a_mixed_folder_is_mined_in_its_main_language_and_keeps_the_rest(corpus, add_corpus, client):
    mixed = add_corpus("mixed", {"a.tsv": TABLE, "b.txt": "The cat sat on the mat. " * 5})
    assert mixed.summary["language"] == "ja"
    assert client.get("/api/concordance?q=sit on&corpus=mixed").json["total"] == 5
    assert not len(mixed.table.containing("cat"))


def test_tagged_japanese_is_searched_by_our_spelling_of_its_lemmas(corpus, add_corpus, client):
    words = [("勉強", "勉強", "NOUN"), ("し", "為る", "VERB"), ("た", "た", "AUX")]
    rows = (f"{n}\t{form}\t{lemma}\t{pos}\t_\t_\t0\t_\t_\t_" for n, (form, lemma, pos) in enumerate(words, 1))
    add_corpus("tagged", {"a.conllu": "\n".join(rows) + "\n\n"})
    (line,) = client.get("/api/concordance?q=勉強する&corpus=tagged").json["lines"]
    assert (line["match"], line["right"][0]) == ("勉強し", "た")


def test_entries_take_their_examples_from_a_corpus(corpus, client):
    (example,) = client.get("/api/words/examples?word=面白い").json["examples"]
    assert (example["text"], example["translation"]) == ROWS[12]
    assert [example["text"][start:end] for start, end in example["spans"]] == ["面白かった"]
    assert len(client.get("/api/words/examples?word=気を付ける&count=9").json["examples"]) == 6


def test_the_page_leads_a_japanese_word_to_a_japanese_corpus(corpus, page):
    page.goto("/explore?word=気")
    expect(page.locator("#chunk-view .chunk").first).to_have_text("気をつける")
    expect(page.locator("#lines b").first).to_have_attribute("lang", "ja")
    expect(page.locator("#lines li")).to_have_count(6)
