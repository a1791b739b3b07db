"""Routes to the learner model: answers, predictions and the placement check."""

from typing import Annotated

from flask_openapi import APIBlueprint, Tag
from pydantic import BaseModel, Field

from lexserver.api.caller import ANSWER_BYTES, allow_storing, database, known_learner, learner, require_editor
from lexserver.api.models import Answer, Query, ShortText
from lexserver.learner import knowledge

MOST_ITEMS = 100_000

blueprint = APIBlueprint("learning", __name__, abp_tags=[Tag(name="learner model")])

Code = Annotated[str, Field(max_length=20, description="A language code, such as `en`, `ja` or `es`.")]


class Said(BaseModel):
    item: ShortText
    knows: bool


class Answers(BaseModel):
    language: Code
    answers: list[Said] = Field(max_length=MOST_ITEMS)


class Recorded(BaseModel):
    recorded: int


class Items(BaseModel):
    language: Code
    items: list[ShortText] = Field(max_length=MOST_ITEMS)


class Predictions(BaseModel):
    p_known: list[float]


class LanguageQuery(Query):
    language: Code = "en"


class PlacementQuery(LanguageQuery):
    again: bool = Field(False, description="If the last check is over, begin another.")


class PlacementAnswer(Said):
    language: Code = "en"


class FirstLanguage(BaseModel):
    first_language: Code | None


class Placement(FirstLanguage):
    item: str | None = Field(description="The word to ask about, or null when the check is over.")
    number: int
    total: int
    placed: bool


class NoisyItem(BaseModel):
    item: str
    misfit: float = Field(description="How far its answers stray from the model, in standard deviations.")


class NoisyItems(BaseModel):
    items: list[NoisyItem]


@blueprint.post("/api/answers", responses={200: Recorded})
def answers(body: Answers) -> Answer:
    """Record what a learner says they know"""
    said = [(answer.item, answer.knows) for answer in body.answers]
    allow_storing(len(said) * ANSWER_BYTES)
    knowledge.record_answers(database(), learner(), body.language, said)
    return {"recorded": len(said)}


@blueprint.post("/api/predictions", responses={200: Predictions})
def predictions(body: Items) -> Answer:
    """The chance that the learner knows each word or chunk"""
    return {"p_known": knowledge.predict(database(), known_learner(), body.language, body.items)}


@blueprint.get("/api/placement", responses={200: Placement})
def placement(query: PlacementQuery) -> Answer:
    """The next word of the placement check"""
    return _placement(known_learner(), query.language, again=query.again)


@blueprint.post("/api/placement", responses={200: Placement})
def place(body: PlacementAnswer) -> Answer:
    """Answer a word of the placement check, and get the next"""
    caller = learner()
    knowledge.record_answers(database(), caller, body.language, [(body.item, body.knows)], "placement")
    return _placement(caller, body.language)


@blueprint.put("/api/me/first-language", responses={200: FirstLanguage})
def first_language(body: FirstLanguage) -> Answer:
    """Set the learner's first language, whose loanwords and cognates count as easier"""
    knowledge.set_first_language(database(), learner(), body.first_language)
    return body.model_dump()


@blueprint.get("/api/noisy-items", responses={200: NoisyItems})
def noisy_items(query: LanguageQuery) -> Answer:
    """Items whose answers say little about ability

    The placement check avoids them. They come from everyone's answers, so only an editor may list them.
    """
    require_editor("list noisy items")
    return {"items": knowledge.noisy_items(database(), query.language)}


def _placement(caller: int | None, language: str, *, again: bool = False) -> Answer:
    return knowledge.next_placement_item(database(), caller, language, again=again) | {
        "placed": knowledge.is_placed(database(), caller, language),
        "first_language": knowledge.first_language(database(), caller),
    }
