from flask import render_template
from flask_openapi import APIBlueprint, Tag

from lexserver.api.caller import database, known_learner, learner
from lexserver.api.models import Answer
from lexserver.practice import models, sittings
from lexserver.practice.dashboard import dashboard
from lexserver.vocabulary.models import Done

blueprint = APIBlueprint(
    "practice", __name__, abp_tags=[Tag(name="practice")], abp_security=[{}, {"learner": []}]
)


@blueprint.get("/practice", doc_ui=False)
def page() -> str:
    return render_template("practice.html")


@blueprint.get("/api/practice", responses={200: models.Dashboard})
def progress() -> Answer:
    """The learner's scores, progress and usual confusions"""
    return dashboard(database(), known_learner())


@blueprint.post("/api/tests", responses={200: models.Test})
def start_test(body: models.NewTest) -> Answer:
    """Make a test for the learner"""
    return sittings.start(database(), learner(), body.level, body.length, control=body.control)


@blueprint.get("/api/tests/<test>", responses={200: models.MarkedTest})
def read_test(path: models.TestPath) -> Answer:
    """A test with the choices made so far, and its results once it is finished"""
    return sittings.read(database(), known_learner(), path.test)


@blueprint.put("/api/tests/<test>/choices/<int:number>", responses={200: Done})
def keep_choice(path: models.QuestionPath, body: models.Chosen) -> Answer:
    """Keep a choice, without marking it"""
    sittings.choose(database(), known_learner(), path.test, path.number, body.choice)
    return {"done": True}


@blueprint.post("/api/tests/<test>/answers", responses={200: models.MarkedTest})
def finish_test(path: models.TestPath, body: models.Choices) -> Answer:
    """Mark a test

    Only the first submission counts. A later one is given the same results.
    """
    return sittings.finish(database(), known_learner(), path.test, body.choices)


@blueprint.delete("/api/tests/<test>", responses={200: Done})
def discard_test(path: models.TestPath) -> Answer:
    """Discard an unfinished test"""
    sittings.discard(database(), known_learner(), path.test)
    return {"done": True}
