import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.corpus.catalogue import open_corpus
from lexserver.corpus.concordance import search
from lexserver.errors import UserError

FILES = {
    "north/a.txt": "zebra 7 ran; x-ray. Ann ran home, didn't she? We all ran back to the house at dusk.",
    "south/b.txt": "Bears run away. They are running late.",
}


@pytest.fixture
def ask(client, add_corpus):
    add_corpus("runs", FILES)
    return lambda q, **options: (
        client.get("/api/concordance", query_string={"q": q, "corpus": "runs", **options}).json
    )


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("run", ["ran", "ran", "ran", "run", "running"]),
        ("RUNNING", ["running"]),
        ("didn’t", ["didn't"]),
        ('"ran home"', ["ran home"]),
        ("run _ house", ["ran back to the house"]),
        ('[word="run.*"] [pos="ADV"] within <s/>', ["run away", "running late"]),
        ("[lemma=“run”] [word=“HOME”%c]", ["ran home"]),
        ('[tag="VBG"]', ["running"]),
        ('[word=="."] []', []),
        ("unheard", []),
    ],
)
def test_queries(ask, query, matches):
    assert [line["match"] for line in ask(query)["lines"]] == matches


def test_sorting_and_paging(ask):
    pages = [ask("run", sort="right", limit=2, offset=offset) for offset in (0, 2, 4, 6)]
    following = [line["right"].split()[0] for page in pages for line in page["lines"]]
    assert following == [";", "away.", "back", "home,", "late."]
    assert {page["total"] for page in pages} == {5}
    assert [line["left"].split()[-1] for line in ask("run", sort="left")["lines"]] == [
        "7",
        "all",
        "Ann",
        "are",
        "Bears",
    ]
    assert ask("run", sort="best")["lines"][0]["left"].endswith("We all ")


def test_filters_and_context_stay_within_a_document(ask, client):
    folders = client.get("/api/concordance/filters?corpus=runs").json["filters"]["folder"]
    south = ask("run", filter=f"folder={folders[1]}")
    assert south["total"] == 2 and ask("run", filter=[f"folder={each}" for each in folders])["total"] == 5
    line = south["lines"][0]
    wider = client.get("/api/concordance/context", query_string={"corpus": "runs", **line}).json
    assert wider["left"] + wider["match"] + wider["right"].rstrip() == FILES["south/b.txt"]
    assert "folder" in ask("run", filter="year=1")["error"]["message"]


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("", "Type a word"),
        ('[lemma="run"', "Expected ] at character 13"),
        ('[stem="run"]', "lemma"),
        ("[lemma=run]", "double quotes"),
        ('[word="("]', "not a regular expression"),
        ('"a"{3,1}', "a repeat"),
        ("[]?", "required"),
        ('("a" "b"|"c" "d"){9}', "too many alternatives"),
        ('[word="((a{99}){99}){99}"]', "too long"),
        ("(" * 300 + '"a"' + ")" * 300, "nested"),
    ],
)
def test_a_bad_query_says_what_is_wrong(client, query, advice):
    answer = client.get("/api/concordance", query_string={"q": query})
    assert answer.status_code == 400 and advice in answer.json["error"]["message"]


def test_a_runaway_query_stops(client):
    answer = client.get("/api/concordance", query_string={"q": "[]* []* []* []* []"})
    assert answer.json["error"]["code"] == "query-too-costly"


@given(
    st.lists(
        st.sampled_from([*'[]()|&!?"\\=_ ', "word", "pos", '"war"', '"a.*"', "{2}", "{,", "%c", "within"]),
        max_size=12,
    )
)
def test_any_query_is_answered_or_refused(parts):
    try:
        starts, ends = search(open_corpus("starter").index, "".join(parts))
        assert (starts < ends).all()
    except UserError as error:
        assert error.code in ("bad-query", "empty-query", "query-too-costly")
