"""The requests and answers of practice, as the API documents them."""

from typing import Annotated

from pydantic import BaseModel, Field

from lexserver.api.models import ShortText
from lexserver.kanji.models import Brief, Glyphs
from lexserver.practice.syllabus import OPTIONS, Level, Subject, Type

SHORTEST, LONGEST = 10, 50

Choice = Annotated[int, Field(ge=0, lt=OPTIONS, strict=True)] | None


class NewTest(BaseModel):
    level: Level
    length: int = Field(20, ge=SHORTEST, le=LONGEST)
    control: bool = Field(
        False, description="Draw wrong options uniformly, and learn no confusions from them."
    )


class TestPath(BaseModel):
    test: ShortText


class QuestionPath(TestPath):
    number: int = Field(ge=0, description="From 0.")


class Chosen(BaseModel):
    choice: Choice


class Choices(BaseModel):
    choices: list[Choice] = Field(max_length=LONGEST, description="An option from 0, or null to skip.")


class Question(BaseModel):
    type: Type
    subject: Subject
    item: str = Field(description="What the question shows: the word or kanji, or for `form` its reading.")
    prompt: str
    hint: str = Field(description="The part of the prompt that is about the item.")
    options: list[str]


class Test(Choices):
    id: str
    level: Level
    control: bool
    finished: str | None
    questions: list[Question]


class Side(Brief):
    differs: list[int] = Field(description="The strokes that the other kanji does not have, from 0.")


class Reason(BaseModel):
    text: str
    pair: list[Side] = Field(description="The right kanji and its look-alike, or empty.")


class Result(Chosen):
    correct: bool
    answer: int
    text: str
    reading: str
    meaning: str
    reasons: list[Reason]


class MarkedTest(Test):
    """Until the test is finished, it has none of these."""

    results: list[Result] = []
    score: int | None = None
    glyphs: Glyphs = {}


class Tally(BaseModel):
    seen: int
    right: int = Field(description="When last asked.")


class TestSummary(BaseModel):
    id: str
    level: Level
    length: int


class Finished(TestSummary):
    control: bool
    finished: str
    score: int
    word: Tally
    kanji: Tally


class Unfinished(TestSummary):
    answered: int


class Confusion(BaseModel):
    type: Type
    kanji: str
    other: str = Field(description="The reading or the kanji that was chosen instead.")
    mistakes: int
    reasons: list[Reason]


class Dashboard(BaseModel):
    tests: list[Finished] = Field(description="Oldest first.")
    last: float | None = Field(description="The share of right answers.")
    average: float | None
    unfinished: list[Unfinished]
    confusions: list[Confusion]
    glyphs: Glyphs
