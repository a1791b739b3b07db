"""Routes that belong to no one feature."""

from flask import redirect, render_template
from flask_openapi import APIBlueprint, Tag
from pydantic import BaseModel
from werkzeug import Response

from lexserver.api import caller
from lexserver.api.models import Answer

blueprint = APIBlueprint("server", __name__, abp_tags=[Tag(name="server")])


class Health(BaseModel):
    status: str


class NewLearner(BaseModel):
    token: str


@blueprint.get("/", doc_ui=False)
def home() -> str:
    return render_template("home.html")


@blueprint.get("/api/docs", doc_ui=False)
def docs() -> Response:
    return redirect("/api/swagger")


@blueprint.get("/api/health", responses={200: Health})
def health() -> Answer:
    """Whether the server is ready"""
    return {"status": "ready"}


@blueprint.post("/api/learners", responses={200: NewLearner})
def new_learner() -> Answer:
    """Make a learner

    Send the token as `Authorization: Bearer TOKEN`. It is shown only once.
    """
    _, token = caller.new_learner()
    return {"token": token}
