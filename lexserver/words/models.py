"""The requests and answers of the dictionary, as the API documents them."""

from typing import Literal

from pydantic import BaseModel, Field

from lexserver.api.models import Query, ShortText
from lexserver.words.search import DEFAULT_LIMIT, MOST_RESULTS


class WordSearch(Query):
    q: str = Field(description="Japanese, romaji or English. `*` stands for any letters, and `?` for one.")
    limit: int = Field(DEFAULT_LIMIT, ge=1, le=MOST_RESULTS)
    exact: bool = Field(False, description="Only a spelling, a reading or a whole meaning as it is listed.")


class WordSense(BaseModel):
    glosses: list[str]
    pos: list[str]
    notes: list[str] = Field(description="Usage, field and dialect.")
    remark: str
    only: list[str] = Field(description="The spellings and readings that have this sense, if not all do.")


class WordEntry(BaseModel):
    id: int = Field(description="JMdict's number for the entry.")
    word: str = Field(description="The spelling that matched, or else the usual one.")
    reading: str
    furigana: list[tuple[str, str]] = Field(
        description="The word in pieces, each with its kana or with none."
    )
    spellings: list[str]
    readings: list[str]
    form_notes: dict[str, list[str]] = Field(description="Which forms are irregular, outdated and so on.")
    senses: list[WordSense]
    common: bool
    jlpt: Literal["N5", "N4", "N3", "N2", "N1"] | None
    zipf: float = Field(description="log10 of its estimated uses in a billion words.")


class FoundWord(WordEntry):
    why: str = Field(description="For people, such as “polite past of 食べる”.")
    match: Literal[
        "exact", "sound", "length", "variant", "inflection", "meaning", "mention",
        "prefix", "wildcard", "misreading", "misspelling", "phrase",
    ]  # fmt: skip
    sense: int | None = Field(description="For a match in English, the sense's place in `senses`.")


class FoundWords(BaseModel):
    query: str
    words: list[FoundWord]


class WordExamplesQuery(Query):
    word: ShortText = Field(min_length=1)
    count: int = Field(3, ge=1, le=20)


class WordExample(BaseModel):
    text: str
    spans: list[tuple[int, int]]
    translation: str | None
    corpus: str


class WordExamples(BaseModel):
    examples: list[WordExample]


class WordCorpora(BaseModel):
    corpora: list[str]
