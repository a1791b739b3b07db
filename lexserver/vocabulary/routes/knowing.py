"""What the learner knows: clicks, imported lists, and the size of their vocabulary."""

from functools import partial

from lexserver.api.caller import ANSWER_BYTES, allow_storing, database, known_learner, learner
from lexserver.api.metering import read_safely
from lexserver.api.models import Answer
from lexserver.api.uploads import Upload, uploaded
from lexserver.learner import knowledge
from lexserver.vocabulary import models
from lexserver.vocabulary.routes.page import blueprint

LEARNING_SHOWN = 60


@blueprint.post("/api/clicks", responses={200: models.Prediction})
def click(body: models.Click) -> Answer:
    """Record that a gloss was asked for or dismissed"""
    caller = learner()
    knowledge.record_answers(database(), caller, body.language, [(body.item, body.knows)], "click")
    return {"p_known": knowledge.predict(database(), caller, body.language, [body.item])[0]}


@blueprint.post("/api/clicks/undo", responses={200: models.Done})
def undo_click(body: models.Clicked) -> Answer:
    """Take back the latest answer about an item"""
    knowledge.withdraw_answer(database(), learner(), body.language, body.item)
    return {"done": True}


@blueprint.post("/api/clicks/passed", responses={200: models.Done})
def passed(body: models.Passed) -> Answer:
    """Record the items that were seen without a gloss and not clicked

    Send them only for a page on which the learner clicked something else.
    """
    allow_storing(len(body.items) * ANSWER_BYTES)
    knowledge.record_reading(database(), learner(), body.language, body.items)
    return {"done": True}


@blueprint.get("/api/me/words", responses={200: models.Summary})
def summary(query: models.LanguageQuery) -> Answer:
    """The size of the learner's vocabulary, now and over time"""
    about = database(), known_learner(), query.language
    answers = reversed(knowledge.answered(*about))
    return {
        "size": knowledge.vocabulary_size(*about),
        "progress": knowledge.progress(*about),
        "learning": [answer["item"] for answer in answers if not answer["knows"]][:LEARNING_SHOWN],
    }


@blueprint.post("/api/me/words", responses={200: models.Imported})
def import_words(form: Upload) -> Answer:
    """Import known words from a list, an Anki text export or Lute's CSV"""
    from lexserver.vocabulary.word_lists import read_word_list

    kind, answers, skipped = read_safely(partial(read_word_list, uploaded(form)[1]))
    allow_storing(len(answers) * ANSWER_BYTES)
    knowledge.record_answers(database(), learner(), "en", list(answers.items()), "import")
    known = sum(answers.values())
    counts = {"known": known, "learning": len(answers) - known, "skipped": len(skipped)}
    return {"format": kind, **counts, "skipped_examples": skipped[:5]}
