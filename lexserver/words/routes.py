from flask_openapi import APIBlueprint, Tag

from lexserver.api.models import Answer
from lexserver.words import models, search

blueprint = APIBlueprint("words", __name__, abp_tags=[Tag(name="words")])


@blueprint.get("/api/words", responses={200: models.FoundWords})
def words(query: models.WordSearch) -> Answer:
    """Japanese words, by spelling, reading, romaji or English

    Inflected forms, unlisted spellings, wrong readings and look-alike kanji find the word too.
    """
    return search.search(query.q, query.limit)
