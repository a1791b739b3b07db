from flask_openapi import APIBlueprint, Tag

from lexserver.api.caller import may_edit
from lexserver.api.models import Answer
from lexserver.corpus.catalogue import list_corpora
from lexserver.words import models, search

blueprint = APIBlueprint("words", __name__, abp_tags=[Tag(name="words")])


@blueprint.get("/api/words", responses={200: models.FoundWords})
def words(query: models.WordSearch) -> Answer:
    """Japanese words, by spelling, reading, romaji or English

    Inflected forms, unlisted spellings, wrong readings and look-alike kanji find the word too.
    """
    return search.search(query.q, query.limit, exact=query.exact)


@blueprint.get("/api/words/corpora", responses={200: models.WordCorpora})
def corpora() -> Answer:
    """The Japanese corpora that give words their examples"""
    return {"corpora": _japanese_corpora()}


@blueprint.get("/api/words/examples", responses={200: models.WordExamples})
def examples(query: models.WordExamplesQuery) -> Answer:
    """Sentences with a Japanese word in them"""
    if not (corpora := _japanese_corpora()):
        return {"examples": []}
    from lexserver.corpus.examples import example_sentences

    return {"examples": example_sentences(query.word, query.count, corpora)}


def _japanese_corpora() -> list[str]:
    visible = list_corpora(private=may_edit())
    return [corpus["name"] for corpus in visible if corpus.get("language") == "ja"]
