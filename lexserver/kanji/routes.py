from flask import render_template
from flask_openapi import APIBlueprint, Tag

from lexserver.api.caller import database, known_learner, learner
from lexserver.api.models import Answer
from lexserver.kanji import models, search
from lexserver.kanji.cards import keep_for_review

blueprint = APIBlueprint("kanji", __name__, abp_tags=[Tag(name="kanji")])


@blueprint.get("/kanji", doc_ui=False)
def page() -> str:
    return render_template("kanji.html")


@blueprint.get("/api/kanji/similar", responses={200: models.Similar}, security=[{}, {"learner": []}])
def similar(query: models.SimilarQuery) -> Answer:
    """Kanji that look like the query"""
    return search.similar(database(), known_learner(), query.q, query.view(), query.metric or "shape")


@blueprint.post("/api/kanji/drawing", responses={200: models.Rings})
def drawing(body: models.Drawing) -> Answer:
    """Kanji that look like a drawing

    The order and direction of the strokes do not matter.
    """
    return search.drawn(body.strokes, body.view())


@blueprint.get("/api/kanji/entry", responses={200: models.Entry})
def entry(query: models.EntryQuery) -> Answer:
    """A kanji's meanings, readings, strokes, parts, words and look-alikes"""
    return search.entry(query.q)


@blueprint.post("/api/kanji/searches", responses={200: models.Learned}, security=[{}, {"learner": []}])
def searches(body: models.Walk) -> Answer:
    """Record a finished walk

    It changes the caller's results at once, and everyone's when several learners agree.
    The kanji that it ended at comes back for review.
    """
    # A caller who drops cookies is a new learner each time, and must not make a quorum alone.
    has_been_here = known_learner() is not None
    caller = learner()
    learned = search.record(database(), caller, body.path, votes=has_been_here)
    keep_for_review(database(), caller, body.path[-1])
    return learned
