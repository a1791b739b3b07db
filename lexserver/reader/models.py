"""The reader's requests and answers, as the API documents them."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from lexserver.api.models import Query, ShortText

Span = tuple[int, int]
Number = Annotated[int, Field(ge=0, lt=2**31)]
# The real limit has its own message. This one makes pydantic refuse a lone surrogate.
LongText = Annotated[str, Field(max_length=2**24)]


class HighlightRequest(BaseModel):
    text: LongText
    language: ShortText | None = Field(None, description="`en` or `ja`. By default it is detected.")


class Glossed(BaseModel):
    language: str | None = Field(None, description="Left out of the English in an English text.")
    id: int | None = Field(None, description="Japanese: its entry in JMdict, if it has one.")
    reading: str | None = Field(None, description="Japanese: a word's as it stands, a chunk's as listed.")
    gloss: str | None
    gloss_language: str | None = Field(description="`en` where the learner's dictionary lacks the item.")
    p_known: float = Field(description="How likely the learner is to know it. 1 for a name or a number.")


class FoundChunk(Glossed):
    chunk: str
    kind: str
    spans: list[Span] = Field(description="One a word, in code points of the text as sent.")


class Word(Glossed):
    lemma: str
    pos: str


class FoundWord(Word):
    span: Span
    furigana: list[tuple[int, int, str]] = Field(
        [], description="Japanese: start and end in the text, and kana."
    )
    reading_from: Literal["dictionary", "author", "brackets"] | None = None
    needs_furigana: bool | None = Field(
        None, description="For this learner; always, if they are the author's."
    )


class GrammarUse(BaseModel):
    pattern: str
    level: str
    spans: list[Span]
    explanation: str
    example: str


class Highlights(BaseModel):
    language: str
    chunks: list[FoundChunk]
    words: list[FoundWord]
    grammar: list[GrammarUse] = Field(
        description="JLPT patterns in Japanese, less the basic particles and endings."
    )


class EntryQuery(Query):
    id: Number
    word: ShortText = ""
    reading: ShortText = ""


class CardQuery(Query):
    chunk: ShortText = Field(min_length=1)


class Example(BaseModel):
    text: str
    spans: list[Span]
    source: str | None


class Card(BaseModel):
    chunk: str
    kind: str
    gloss: str | None
    pattern: str | None
    source: str | None
    frequency: int | None
    examples: list[Example]


class PastedText(BaseModel):
    text: LongText
    page: Number = 1


class Piece(BaseModel):
    text: str
    chunk: int | None = Field(None, description="The index of the chunk that these words are part of.")
    collocation: int | None = Field(None, description="The index of their collocation.")
    gap: int | None = Field(None, description="The index of the chunk in whose gap they stand.")
    grammar: list[int] = Field(
        [], description="The indexes of the chunks of kind `grammar` that they are in."
    )
    ruby: list[tuple[int, int, str, bool]] = Field(
        [], description="Start and end in `text`, kana, and whether they show even if the word is known."
    )
    words: list[tuple[int, int, int]] = Field(
        [], description="Start and end in `text`, and index in `words`."
    )


class WordedChunk(FoundChunk):
    wording: str
    level: str | None = Field(None, description="Of a grammar pattern, as is `example`.")
    example: str | None = None
    unit: bool = Field(description="Whether it is known or glossed as a whole, rather than word by word.")


class CountedItem(BaseModel):
    item: str
    uses: int
    words: int


class Coverage(BaseModel):
    words: int = Field(description="Running words.")
    known: int = Field(description="Those whose `p_known`, or whose chunk's, is at least 0.5.")
    items: list[CountedItem] = Field(description="The most used first.")


class Page(BaseModel):
    page: int
    pages: int
    language: str
    paragraphs: list[list[Piece]]
    chunks: list[WordedChunk]
    words: list[Word]
    coverage: Coverage
    problem: str | None = Field(description="Why this page has no highlights, if it could not have any.")


class Place(BaseModel):
    page: Number
    paragraph: Number = 0


class Book(Place):
    id: int
    title: str
    source: str
    pages: int


class Shelf(BaseModel):
    books: list[Book]


class BookPage(Page):
    book: Book


class BookPath(BaseModel):
    book: Number


class PageQuery(Query):
    page: Number | None = Field(None, description="By default, where the learner stopped.")


class WebAddress(BaseModel):
    url: str = Field(max_length=4000)
