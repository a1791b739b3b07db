"""The shapes of the writing API."""

from typing import Literal

from pydantic import BaseModel, Field

Level = Literal["N5", "N4", "N3", "N2", "N1"]
Span = tuple[int, int]


class Writing(BaseModel):
    text: str = Field(min_length=0, description="Up to 20,000 characters.")


class SoFar(BaseModel):
    text: str = Field(max_length=20_000, description="The text up to the caret. Only its end matters.")
    level: Level = "N5"


class Draft(Writing):
    title: str = Field("", max_length=200)
    revision: int | None = Field(None, description="The one that was opened; a newer one is not overwritten.")


class CompositionPath(BaseModel):
    composition: str


class Pattern(BaseModel):
    pattern: str
    level: Level
    explanation: str


class Use(Pattern):
    spans: list[Span]
    example: str
    basic: bool = Field(description="A particle or ending that nearly every sentence has.")


class Note(BaseModel):
    kind: str
    message: str
    spans: list[Span]
    replacement: str | None


class Range(BaseModel):
    scores: tuple[int, int]
    levels: tuple[Level, Level]


class Feature(BaseModel):
    name: str
    value: float
    summary: str
    like: Level = Field(description="The level whose passages are nearest in this.")


class Evidence(BaseModel):
    features: list[Feature]
    sentences: int
    words: int
    word_levels: dict[Level, int]
    pattern_levels: dict[Level, int]
    origins: dict[str, int]
    hardest_words: list[dict[str, str]]


class Uncounted(BaseModel):
    why: Literal["repeated", "copied", "scrambled", "list"]
    span: Span


class Estimate(BaseModel):
    score: float | None = Field(description="An estimate of language level from 0 to 100, not a mark.")
    level: Level | None
    reason_code: str | None
    reason: str | None = Field(description="Why there is no score.")


class Assessment(Estimate):
    range: Range | None
    evidence: Evidence | None
    changes: list[Note]
    grammar: list[Use]
    notes: list[Note]
    not_counted: list[Uncounted]


class Hint(Pattern):
    completion: str
    example: str


class Hints(BaseModel):
    hints: list[Hint]


class Summary(BaseModel):
    id: str
    title: str
    score: float | None
    level: Level | None
    revision: int
    created: str
    changed: str


class Saved(Summary):
    text: str


class Compositions(BaseModel):
    compositions: list[Summary]


class GradedEssay(Estimate):
    name: str
    text: str
    characters: int
    mistakes: int | None
    grade: float | None
    band: Literal["A", "B", "C", "D"] | None
    theme_distance: float | None
    off_topic: bool
    patterns: dict[Level, int]


class ClassPattern(Pattern):
    writers: int
    uses: int


class ClassReport(BaseModel):
    essays: list[GradedEssay]
    scored: int
    median: float | None
    theme: list[str]
    remarks: list[str]
    grammar: list[ClassPattern]
