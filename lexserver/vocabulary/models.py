"""The requests and answers of My words, as the API documents them."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from lexserver.api.models import Query, ShortText
from lexserver.vocabulary.cards import Origin, Rating

Item = Annotated[str, Field(min_length=1, max_length=200, pattern=r"\S")]
Offset = Annotated[int, Field(ge=0, lt=2**31)]


class InLanguage(BaseModel):
    language: Literal["en", "ja"] = "en"


class LanguageQuery(InLanguage, Query):
    pass


class Clicked(InLanguage):
    item: Item


class Click(Clicked):
    knows: bool = Field(description="True where a gloss was dismissed, and false where one was asked for.")


class Prediction(BaseModel):
    p_known: float


class Passed(InLanguage):
    items: list[Item] = Field(max_length=20_000)


class Done(BaseModel):
    done: bool = True


class WordQuery(Query):
    word: ShortText = Field(min_length=1)
    pos: ShortText = ""


class Meaning(BaseModel):
    pos: str
    definition: str
    example: str | None


class Meanings(BaseModel):
    meanings: list[Meaning]


class Size(BaseModel):
    estimate: float
    low: float
    high: float


class CurrentSize(Size):
    answers: int


class DatedSize(Size):
    date: str


class Summary(BaseModel):
    size: CurrentSize
    progress: list[DatedSize]
    learning: list[str] = Field(description="The latest items that the learner said they do not know.")


class ItemToSave(InLanguage):
    item: Item
    reading: str = Field("", max_length=200, description="Of kanji. By default, the dictionary's likeliest.")
    gloss: ShortText = ""
    sentence: ShortText = ""
    spans: list[tuple[Offset, Offset]] = Field([], max_length=20, description="The item in the sentence.")
    source: ShortText = ""


class SavedItem(ItemToSave):
    id: int
    saved: str


class SavedItems(BaseModel):
    items: list[SavedItem]


class SavedPath(BaseModel):
    item: Offset


class Card(BaseModel):
    id: int
    language: str
    item: str
    reading: str
    gloss: str
    origin: Origin
    note: str = Field(description="What the mistake was.")
    added: str
    due: str
    reviews: int


class Cards(BaseModel):
    cards: list[Card]


class DueCard(Card):
    sentence: str
    spans: list[tuple[int, int]]
    source: str
    intervals: dict[Rating, int] = Field(description="The seconds until it returns, after each rating.")


class DueCards(BaseModel):
    total: int
    due: int
    next_due: str | None = Field(description="When the first of the other cards is due.")
    cards: list[DueCard]


class DueQuery(Query):
    limit: int = Field(20, ge=0, le=200)


class CardPath(BaseModel):
    card: Offset


class Review(BaseModel):
    rating: Rating
    reviews: int | None = Field(None, description="The card's count. With it, sending twice counts once.")


class Scheduled(BaseModel):
    due: str


class ExportQuery(Query):
    format: Literal["apkg", "csv"] = "csv"


class Imported(BaseModel):
    format: Literal["list", "anki", "lute"]
    known: int
    learning: int
    skipped: int
    skipped_examples: list[str]


class Dictionary(BaseModel):
    id: str
    title: str
    language: str
    entries: int | None
    owner: Literal["lexserver", "everyone", "you"]


class Dictionaries(BaseModel):
    dictionaries: list[Dictionary]
    chosen: str
    may_share: bool


class DictionaryChoice(BaseModel):
    dictionary: ShortText


class Credentials(BaseModel):
    name: ShortText
    password: ShortText


class NewPassword(BaseModel):
    old: ShortText
    new: ShortText


class Account(BaseModel):
    name: str | None
    local: bool = Field(description="Whether this is the machine's own learner, at that machine.")
