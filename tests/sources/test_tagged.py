from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver import paths
from lexserver.corpus.documents import TaggedWord
from lexserver.corpus.sources import conllu, find_sources, read_documents
from lexserver.errors import UserError
from lexserver.tables import read_table

CASES = Path(__file__).parent / "cases"


@pytest.fixture
def read(tmp_path):
    def read(text, name="corpus.txt"):
        (tmp_path / name).write_bytes(text.encode())
        [source] = find_sources([str(tmp_path / name)])
        return list(read_documents(source))

    return read


@pytest.fixture(params=["as it is", "from Windows", "named .txt"])
def case(request, read):
    def case(name):
        text = (CASES / name).read_text(encoding="utf-8")
        if request.param == "from Windows":
            text = "\ufeff" + text.replace("\n", "\r\n")
        [document] = read(text, "case.txt" if request.param == "named .txt" else name)
        return document

    return case


def printed(document):
    return ["".join(word.form + " " * word.space_after for word in one).strip() for one in document.sentences]


def tags(document):
    return " ".join(word.pos for sentence in document.sentences for word in sentence)


def test_conllu_ranges_and_empty_nodes_are_not_words(case):
    document = case("ranges.conllu")
    assert (document.name, printed(document)) == ("a", ["We can't swim."])
    assert [word.lemma for word in document.sentences[0]] == ["we", "can", "not", "swim", "."]


def test_vertical_is_not_xml(case):
    document = case("loose.vrt")
    assert (document.name, document.metadata["year"]) == ("menu", "1999")
    assert printed(document) == ["Fish & chips cost < 5."]
    assert tags(document) == "NOUN CCONJ NOUN VERB SYM NUM PUNCT"


def test_bnc_header_and_comments_are_not_text(case):
    document = case("comment.xml")
    assert printed(document) == ["The trains stopped at last."]
    assert document.sentences[0][1] == TaggedWord("trains", "train", "NOUN", "NN2-VVZ")
    assert (document.name, document.metadata["type"]) == ("X01", "FICTION")


def test_bnc_entities_are_not_expanded(read):
    text = '<!DOCTYPE d [<!ENTITY e "more">]><bncDoc><s><w c5="NN1" hw="tea">tea&e;</w></s></bncDoc>'
    assert printed(read(text, "a.xml")[0]) == ["tea"]


def test_a_broken_conllu_line_is_named(read):
    with pytest.raises(UserError, match="Line 2 "):
        read("# text = Hi\n1\tHi\thi\n", "a.conllu")


@pytest.mark.parametrize(
    "row", ["{form}\t{tag}\t{lemma}", "{form}\t{lemma}\t{tag}", "{form}\t{tag}\t{lemma}-x"]
)
def test_vertical_columns_in_any_order(read, row):
    words = [("Dogs", "NNS", "dog"), ("barked", "VVD", "bark"), (".", "SENT", ".")]
    body = "\n".join(row.format(form=form, tag=tag, lemma=lemma) for form, tag, lemma in words)
    first, second = read(f'<doc id="a" by="Jo &amp; Al">\n{body}\n{body}\n</doc>\n<doc id=b>\n{body}\n</doc>')
    assert printed(first) == ["Dogs barked.", "Dogs barked."]
    assert second.sentences[0][1] == TaggedWord("barked", "bark", "VERB", "VVD", space_after=False)
    assert (first.metadata["by"], "by" in second.metadata) == ("Jo & Al", False)


@pytest.mark.parametrize(
    "text",
    [
        "She_PRP is_VBZ selling_VBG the_DT boats_NNS ._.",
        "She/PRP is/VBZ selling/VBG the/DT boats/NNS ./.",
        "She_PP_she is_VBZ_be selling_VVG_sell the_DT_the boats_NNS_boat ._SENT_.",
        "<s>\nShe_PNP is_VBZ selling_VVG-NN1 the_AT0 boats_NN2 ._PUN\n</s>",
        "She_PPHS1\nis_VBZ\nselling_VVG@\nthe_AT\nboats_NN2\n._.\n",
        "\tShe/pps is/bez selling/vbg the/at-tl boats/nns-hl ./.-hl",
        "She_PRON is_AUX selling_VERB the_DET boats_NOUN ._PUNCT",
    ],
)
def test_each_tag_set_maps_to_universal_tags(read, text):
    [document] = read(text)
    assert (printed(document), tags(document)) == (
        ["She is selling the boats."],
        "PRON AUX VERB DET NOUN PUNCT",
    )


def test_an_unknown_tag_set_is_kept_unmapped(read):
    [document] = read("Der_ART Hund_NN sieht_VVFIN den_ART Mann_NN")
    assert [(word.tag, word.pos) for word in document.sentences[0][:2]] == [("ART", ""), ("NN", "")]


@pytest.mark.parametrize(
    "text", ["src/app docs/index tests/unit", "max_size min_size", "cat\ta small animal"]
)
def test_text_that_only_looks_tagged(read, text):
    assert read(text)[0].text == text


def test_newdoc_lines_start_documents_and_a_line_is_a_paragraph(read):
    first, second = read(
        "# newdoc id = a/1\n# year = 2001\nIt is , in\nfact so.\n\n# newdoc id = b\n# 1 hit\n"
    )
    assert (first.name, first.text, first.metadata["year"]) == ("a/1", "It is , in\n\nfact so.", "2001")
    assert (second.name, second.text) == ("b", "# 1 hit")


@given(st.lists(st.lists(st.text("a#_-.1é<", min_size=1), min_size=1), min_size=1))
def test_conllu_keeps_every_word(sentences):
    text = "\n".join(
        "".join(f"{at}\t{form}\t_\tX\t_\t_\t_\t_\t_\t_\n" for at, form in enumerate(forms, 1))
        for forms in sentences
    )
    [document] = conllu.read(text)
    assert [[word.form for word in sentence] for sentence in document.sentences] == sentences


@pytest.mark.parametrize("table", sorted((paths.DATA / "tagsets").glob("*.tsv")), ids=lambda path: path.stem)
def test_tables_give_each_tag_one_universal_tag(table):
    universal = {row["pos"] for row in read_table(paths.DATA / "tagsets/universal.tsv")}
    rows = read_table(table)
    general = [tag for row in rows if not row["words"] for tag in row["tags"].split()]
    assert {row["pos"] for row in rows} <= universal
    assert sorted(general) == sorted({tag for row in rows for tag in row["tags"].split()})
