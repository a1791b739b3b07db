from functools import partial
from typing import Literal

from flask import Response, render_template, request
from flask_openapi import APIBlueprint, FileStorage, Tag
from pydantic import BaseModel, Field

from lexserver.api.bodies import accepts
from lexserver.api.caller import allow_storing, database, known_learner, learner
from lexserver.api.downloads import download
from lexserver.api.metering import read_safely
from lexserver.api.models import Answer
from lexserver.grammar.hints import hints
from lexserver.vocabulary.models import Done
from lexserver.writing import essays, models, saved
from lexserver.writing.assessment import assess
from lexserver.writing.classroom import as_csv, assess_class

blueprint = APIBlueprint(
    "writing", __name__, abp_tags=[Tag(name="writing")], abp_security=[{}, {"learner": []}]
)


class ClassFiles(BaseModel):
    file: list[FileStorage] = Field(description="Compositions, zips of them, or spreadsheets.")
    low: float = Field(50, description="The lowest grade.")
    high: float = Field(100, description="The highest grade.")
    column: str = Field("", max_length=200, description="A spreadsheet's text column: its heading or number.")
    method: Literal["rates", "paper"] = "rates"
    format: Literal["json", "csv"] = "json"


@blueprint.get("/write", doc_ui=False)
def page() -> str:
    return render_template("write.html")


@blueprint.post("/api/writing", responses={200: models.Assessment})
def assess_text(body: models.Writing) -> Answer:
    """Estimate a Japanese composition's level, and find its grammar

    Nothing is stored.
    """
    return assess(body.text)


@blueprint.post("/api/writing/hints", responses={200: models.Hints})
def offer_hints(body: models.SoFar) -> Answer:
    """Patterns that could go on from the end of a text"""
    return {
        "hints": [
            {
                "pattern": pattern.name,
                "level": pattern.level,
                "completion": completion,
                "explanation": pattern.explanation,
                "example": pattern.example,
            }
            for pattern, completion in hints(body.text, int(body.level[1]))
        ]
    }


@blueprint.post("/api/writing/class", responses={200: models.ClassReport})
@accepts(essays.MOST_BYTES, parts=2 * essays.MOST_ESSAYS)
def grade_class(form: ClassFiles) -> Answer | Response:
    """Assess and grade a class's compositions

    Nothing is stored.
    """
    uploads = [(file.filename or "Untitled", file.read()) for file in request.files.getlist("file")]
    found = read_safely(partial(essays.read_uploads, uploads, form.column.strip() or None))
    report = assess_class(found, (form.low, form.high), paper=form.method == "paper")
    return download("class.csv", as_csv(report), "text/csv") if form.format == "csv" else report


@blueprint.get("/api/compositions", responses={200: models.Compositions})
def list_compositions() -> Answer:
    """The learner's saved compositions, newest first"""
    return {"compositions": saved.list_compositions(database(), known_learner())}


@blueprint.post("/api/compositions", responses={200: models.Saved})
def save_composition(body: models.Draft) -> Answer:
    """Save a composition, with its score"""
    return saved.add(database(), learner(), body.title, body.text)


@blueprint.get("/api/compositions/<composition>", responses={200: models.Saved})
def read_composition(path: models.CompositionPath) -> Answer:
    """A saved composition"""
    return saved.read(database(), known_learner(), path.composition)


@blueprint.put("/api/compositions/<composition>", responses={200: models.Saved})
def change_composition(path: models.CompositionPath, body: models.Draft) -> Answer:
    """Change a saved composition"""
    opened = saved.read(database(), known_learner(), path.composition)
    allow_storing(max(0, len(body.text.encode()) - len(opened["text"].encode())))
    return saved.change(database(), known_learner(), path.composition, body.title, body.text, body.revision)


@blueprint.delete("/api/compositions/<composition>", responses={200: Done})
def delete_composition(path: models.CompositionPath) -> Answer:
    """Delete a saved composition"""
    saved.delete(database(), known_learner(), path.composition)
    return {"done": True}
