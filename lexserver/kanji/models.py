"""The shapes of the kanji API's requests and answers."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, FiniteFloat

from lexserver.api.models import Query, ShortText
from lexserver.kanji.graph import SCREEN
from lexserver.kanji.search import View

MAX_WALK = 100

Glyphs = Annotated[
    dict[str, list[str]],
    Field(description="Each character's strokes in order, as SVG paths in a square of 109."),
]


class Narrowing(BaseModel):
    k: int = Field(SCREEN, ge=1, le=10_000, description="How many neighbours.")
    part: list[ShortText] = Field([], max_length=50, description="Components that every neighbour must have.")
    min_strokes: int | None = Field(None, ge=1, le=99)
    max_strokes: int | None = Field(None, ge=1, le=99)
    glyphs: bool = Field(False, description="Add strokes to draw with, differences, and parts to narrow by.")

    def view(self) -> View:
        return View(self.k, self.part, self.min_strokes, self.max_strokes, self.glyphs)


class SimilarQuery(Narrowing, Query):
    q: str = Field("", description="A kanji, several (`like 待, with 言`), a word, a meaning or a reading.")
    metric: Literal["", "shape", "stroke-edit", "stroke-edit-frequency"] = Field(
        "shape", description="The last two are the paper's, and are not changed by learning."
    )


class EntryQuery(Query):
    q: str = Field("", description="One kanji.")


class Drawing(Narrowing):
    strokes: list[list[tuple[FiniteFloat, FiniteFloat]]] = Field(
        description="[x, y] at any scale, with y down."
    )


class Walk(BaseModel):
    path: list[ShortText] = Field(
        min_length=1, max_length=MAX_WALK, description="From the query to the target."
    )


class Brief(BaseModel):
    kanji: str
    meaning: str


class Compared(Brief):
    lacks: list[int] = Field([], description="The centre's strokes that this kanji does not have, from 0.")
    differs: list[int] = Field([], description="This kanji's strokes that the centre does not have.")


class Neighbour(Compared):
    score: float = Field(description="From 0 to 1.")
    ring: int = Field(description="1 is the innermost of three.")


class Rings(BaseModel):
    neighbours: list[Neighbour] = Field(description="Best first.")
    total: int = Field(description="How many there are to ask for.")
    parts: list[str]
    suggested_parts: list[str] = []
    glyphs: Glyphs = {}


class Similar(Rings):
    query: str = Field(description="The character in the centre.")
    meaning: str
    kind: Literal["character", "combination", "word", "match"] = Field(description="How `q` was understood.")
    like: list[str] = Field(description="The characters that the neighbours resemble or hold.")
    choices: list[Brief] = Field(description="The kanji of a word, or those with a meaning or reading.")
    note: str


class Word(BaseModel):
    word: str
    reading: str
    meaning: str
    common: bool


class Part(Brief):
    strokes: list[int]


class Entry(BaseModel):
    kanji: str
    meanings: list[str]
    on: list[str]
    kun: list[str]
    grade: int | None = Field(description="1 to 6: primary school; 8: other jōyō kanji; 9 and 10: for names.")
    jlpt: str | None
    stroke_count: int
    components: list[Part]
    words: list[Word]
    confusable: list[Compared]
    glyphs: Glyphs


class Step(BaseModel):
    source: str
    target: str


class Learned(BaseModel):
    updated: list[Step]
