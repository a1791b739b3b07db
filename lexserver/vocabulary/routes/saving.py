"""Saved items, their export, and review."""

from flask import Response

from lexserver.api.caller import database, known_learner, learner
from lexserver.api.downloads import download
from lexserver.api.models import Answer
from lexserver.vocabulary import cards, export, models, review, saved
from lexserver.vocabulary.routes.page import blueprint


@blueprint.get("/api/saved", responses={200: models.SavedItems})
def saved_items() -> Answer:
    """The learner's saved items, newest first"""
    return {"items": saved.list_saved(database(), known_learner())}


@blueprint.post("/api/saved", responses={200: models.SavedItem})
def save_item(body: models.ItemToSave) -> Answer:
    """Save an item with its sentence"""
    return saved.save(database(), learner(), body.model_dump())


@blueprint.delete("/api/saved/<int:item>", responses={200: models.SavedItem})
def remove_item(path: models.SavedPath) -> Answer:
    """Remove a saved item"""
    return saved.remove(database(), known_learner(), path.item)


@blueprint.get("/api/saved/export", responses={200: None})
def export_items(query: models.ExportQuery) -> Response:
    """Saved items, mistakes and kanji looked up, as an Anki deck or CSV"""
    write = export.as_anki if query.format == "apkg" else export.as_csv
    return download(f"my-words.{query.format}", write(review.for_export(database(), known_learner())))


@blueprint.get("/api/review", responses={200: models.DueCards})
def due_cards(query: models.DueQuery) -> Answer:
    """The cards that are due for review"""
    return review.due_cards(database(), known_learner(), query.limit)


@blueprint.get("/api/review/cards", responses={200: models.Cards})
def list_cards() -> Answer:
    """All of the learner's cards, the soonest due first"""
    return {"cards": review.list_cards(database(), known_learner())}


@blueprint.post("/api/review/cards/<int:card>", responses={200: models.Scheduled})
def rate_card(path: models.CardPath, body: models.Review) -> Answer:
    """Say how well a card was remembered"""
    return {"due": cards.rate(database(), known_learner(), path.card, body.rating, body.reviews)}


@blueprint.delete("/api/review/cards/<int:card>", responses={200: models.Done})
def remove_card(path: models.CardPath) -> Answer:
    """Take a card out of review

    A saved item stays saved.
    """
    cards.remove_card(database(), known_learner(), path.card)
    return {"done": True}
