"""The explorer's requests and answers, as the API validates and documents them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, create_model

from lexserver.api.models import Query, ShortText
from lexserver.corpus.catalogue import DEFAULT
from lexserver.corpus.decisions import Verdict
from lexserver.corpus.table import Chunk
from lexserver.explorer.chunks import Measure, Mode, PartOfSpeech, Question
from lexserver.explorer.export import Format

MAX_CHUNKS = 5_000
MAX_LINES = 1_000
Bits = Annotated[float, Field(ge=-100, le=100)]
Count = Annotated[int, Field(ge=1, le=10**9)]


class InCorpus(Query):
    corpus: Annotated[ShortText, BeforeValidator(lambda name: name or DEFAULT)] = DEFAULT


class ChunksQuery(InCorpus):
    word: ShortText = Field("", description="A word or a phrase. `_` is a slot.")
    pos: Annotated[PartOfSpeech | None, BeforeValidator(lambda pos: pos.upper() or None)] = None
    mode: Mode = Field("guarded", description="`paper` grows without guards, as Wible et al. did.")
    min_frequency: Count | None = None
    min_spread: Count | None = None
    min_normalised_mi: Bits | None = None
    min_mi: Bits | None = None
    min_conditional_probability: Annotated[float, Field(ge=0, le=1)] | None = None
    sort: Measure = "score"
    limit: int = Field(100, ge=1, le=MAX_CHUNKS)

    def question(self) -> Question:
        given = self.model_dump(exclude_none=True).items()
        thresholds = {name.removeprefix("min_"): value for name, value in given if name.startswith("min_")}
        return Question(self.word, self.pos, self.mode, thresholds, self.sort, self.limit)


class ChunksExport(ChunksQuery):
    format: Format = "tsv"
    limit: int = Field(MAX_CHUNKS, ge=1, le=MAX_CHUNKS)


class ProfileQuery(InCorpus):
    pattern: str = Field(max_length=300)


class ConcordanceQuery(InCorpus):
    q: ShortText = Field("", description="A word (form or lemma), a phrase, or CQL.")
    filter: list[ShortText] = Field([], max_length=50, description="`key=value`, on documents' metadata.")
    sort: Literal["position", "best", "left", "match", "right"] = "position"
    offset: int = Field(0, ge=0, le=2**31)
    limit: int = Field(50, ge=1, le=MAX_LINES)


class ConcordanceExport(ConcordanceQuery):
    format: Format = "tsv"
    limit: int = Field(100_000, ge=1, le=100_000)


class ContextQuery(InCorpus):
    start: int
    end: int


class Named(BaseModel):
    name: ShortText


class DecisionBody(BaseModel):
    chunk: str = Field(min_length=1, max_length=300)
    pattern: str | None = Field(None, max_length=300, description="From /api/chunks; else read from `chunk`.")
    verdict: Verdict | None = None
    gloss: ShortText = ""


_CHUNK_FIELDS: dict[str, Any] = {name: (kind, ...) for name, kind in Chunk.__annotations__.items()}


class ListedChunk(create_model("Chunk", **_CHUNK_FIELDS)):  # type: ignore[misc]
    parent: str | None = Field(description="The pattern of the chunk or step that this one extends.")
    collocate: str | None
    passes: Literal["both", "probability", "mi"] | None = Field(description="Of the paper's thresholds.")
    borrowed: bool = Field(description="Counted in the starter corpus, as the reference table lacks it.")
    verdict: Verdict | None
    gloss: str


class ChunksAnswer(BaseModel):
    corpus: str
    pattern: str
    see_also: list[str] = Field(description="Other words that the typed one can be a form of.")
    thresholds: dict[str, float]
    total: int
    chunks: list[ListedChunk]
    steps: list[dict[str, str | None]]


class ConcordanceLine(BaseModel):
    left: str
    match: str
    right: str
    document: str
    start: int
    end: int


class ConcordanceAnswer(BaseModel):
    total: int
    lines: list[ConcordanceLine]
