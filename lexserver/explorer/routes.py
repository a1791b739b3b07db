"""The explorer's page and API. Whatever needs numba is imported by the route that uses it."""

from collections.abc import Iterable, Sequence
from typing import Any

from flask import Response, render_template, request
from flask_openapi import APIBlueprint, Tag
from pydantic import BaseModel

from lexserver.api.bodies import accepts
from lexserver.api.caller import database, may_edit, require_editor
from lexserver.api.downloads import download
from lexserver.api.models import Answer
from lexserver.api.peer import site
from lexserver.corpus import catalogue
from lexserver.corpus.decisions import Decision, decide, load_decisions
from lexserver.errors import UserError
from lexserver.explorer import models, uploads
from lexserver.explorer.chunks import explore
from lexserver.explorer.export import CHUNK_COLUMNS, MEDIA_TYPES, Format, chunk_rows, exported
from lexserver.explorer.lookup import typed_pattern

blueprint = APIBlueprint("explorer", __name__, abp_tags=[Tag(name="explorer")])

_UPLOAD_FORM = {
    "type": "object",
    "required": ["name", "files"],
    "properties": {
        "name": {"type": "string"},
        "files": {"type": "array", "items": {"type": "string", "format": "binary"}},
    },
}


class Publication(BaseModel):
    published: bool


@blueprint.get("/explore", doc_ui=False)
def page() -> str:
    return render_template("explore.html", may_edit=may_edit(), hosted=bool(site().host))


@blueprint.get("/api/chunks", responses={200: models.ChunksAnswer})
def chunks(query: models.ChunksQuery) -> Answer:
    """The chunks of a word or phrase, best first"""
    return explore(_corpus(query.corpus), query.question(), load_decisions(database()))


@blueprint.get("/api/chunks/profile")
def chunk_profile(query: models.ProfileQuery) -> Answer:
    """A chunk's wordings, slot fillers, gap patterns, and the tags in each gap"""
    from lexserver.explorer.profile import profile

    return profile(_corpus(query.corpus).index, query.pattern)


@blueprint.get("/api/chunks/export")
def export_chunks(query: models.ChunksExport) -> Response:
    """A word's chunks as a file; with no word, the corpus's whole table"""
    if not query.word:
        rows = chunk_rows(_corpus(query.corpus).table, load_decisions(database()))
        return _export("chunks", CHUNK_COLUMNS, rows, query.format)
    listed = explore(_corpus(query.corpus), query.question(), load_decisions(database()))["chunks"]
    return _export(
        "chunks", CHUNK_COLUMNS, ([row[name] for name in CHUNK_COLUMNS] for row in listed), query.format
    )


@blueprint.get("/api/concordance", responses={200: models.ConcordanceAnswer})
def concordance(query: models.ConcordanceQuery) -> Answer:
    """A page of concordance lines"""
    total, lines = _lines(query)
    return {"total": total, "lines": [line._asdict() for line in lines]}


@blueprint.get("/api/concordance/export")
def export_concordance(query: models.ConcordanceExport) -> Response:
    """Concordance lines as a file"""
    return _export("concordance", tuple(models.ConcordanceLine.model_fields), _lines(query)[1], query.format)


@blueprint.get("/api/concordance/context")
def context(query: models.ContextQuery) -> Answer:
    """One line with wider context, and its document's metadata"""
    from lexserver.corpus.concordance import wider_context

    return wider_context(_corpus(query.corpus).index, query.start, query.end)


@blueprint.get("/api/concordance/filters")
def filters(query: models.InCorpus) -> Answer:
    """The metadata that lines can be filtered on"""
    from lexserver.corpus.concordance import metadata_values

    return {"filters": metadata_values(_corpus(query.corpus).index)}


@blueprint.get("/api/decisions")
def decisions() -> Answer:
    """Every chunk that was accepted, rejected or glossed"""
    require_editor("list decisions")  # some are on chunks of private corpora
    return {"decisions": [decision._asdict() for decision in load_decisions(database())]}


@blueprint.post("/api/decisions")
def record_decision(body: models.DecisionBody) -> Answer:
    """Accept, reject or gloss a chunk

    This replaces the chunk's decision. One with neither verdict nor gloss withdraws it.
    """
    require_editor("decide on chunks")
    pattern = " ".join((body.pattern or "").split()) or typed_pattern(catalogue.open_corpus(), body.chunk)
    decision = Decision(pattern, body.chunk, body.verdict, body.gloss.strip())
    decide(database(), decision)
    return decision._asdict()


@blueprint.get("/api/corpora")
def corpora() -> Answer:
    """The corpora that can be explored"""
    return {"corpora": catalogue.list_corpora(private=may_edit())}


@blueprint.post(
    "/api/corpora",
    openapi_extensions={"requestBody": {"content": {"multipart/form-data": {"schema": _UPLOAD_FORM}}}},
)
@accepts(uploads.MAX_BYTES, from_visitors=0, parts=uploads.MAX_FILES + 1)
def upload_corpus() -> tuple[Answer, int]:
    """Start adding a corpus from uploaded files

    Follow it at /api/uploads/{name}, where the name is the answer's `id`.
    """
    files = [(file.filename, file.stream) for file in request.files.getlist("files") if file.filename]
    if not files:
        raise UserError("no-files", "Choose the files or the folder to add.")
    return uploads.start_upload(request.form.get("name", "").strip(), files), 202


@blueprint.get("/api/uploads/<name>")
def upload_status(path: models.Named) -> Answer:
    """How far an upload has come"""
    require_editor("follow an upload")
    return uploads.upload_status(path.name)


@blueprint.put("/api/corpora/<name>/published")
def publish_corpus(path: models.Named, body: Publication) -> Answer:
    """Open a corpus to a hosted server's visitors, or make it private again"""
    require_editor("publish a corpus")
    catalogue.set_published(path.name, body.published)
    return {"name": path.name, "published": body.published}


@blueprint.delete("/api/corpora/<name>")
def remove_corpus(path: models.Named) -> Answer:
    """Remove a corpus"""
    require_editor("remove a corpus")
    catalogue.remove_corpus(path.name)
    return {"removed": path.name}


def _corpus(name: str) -> catalogue.Corpus:
    # The same refusal whether or not the corpus exists.
    if not catalogue.is_published(name):
        require_editor("open a corpus that is not published")
    return catalogue.open_corpus(name)


def _lines(query: models.ConcordanceQuery) -> tuple[int, Iterable[Any]]:
    from lexserver.corpus.concordance import lines, search

    index = _corpus(query.corpus).index
    matches = search(index, query.q, query.filter)
    return len(matches.starts), lines(index, matches, query.sort, query.offset, query.limit)


def _export(stem: str, columns: Sequence[str], rows: Iterable[Sequence[Any]], kind: Format) -> Response:
    return download(f"{stem}.{kind}", exported(columns, rows, kind), MEDIA_TYPES[kind])
