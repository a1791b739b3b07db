import tempfile
from functools import partial

from flask import Response, render_template, request
from flask_openapi import APIBlueprint, Tag
from pydantic import Field

from lexserver.api import rates
from lexserver.api.bodies import accepts
from lexserver.api.caller import (
    ANSWER_BYTES,
    COOKIE,
    allow_storing,
    database,
    known_learner,
    learner,
    may_edit,
    require_editor,
    set_cookie,
)
from lexserver.api.downloads import download
from lexserver.api.metering import read_safely
from lexserver.api.models import Answer
from lexserver.api.peer import client_address, is_local, site
from lexserver.api.uploads import Upload, uploaded
from lexserver.learner import accounts, knowledge
from lexserver.learner.identity import LOCAL_LEARNER
from lexserver.vocabulary import (
    belongings,
    cards,
    dictionaries,
    dictionary_files,
    export,
    glosses,
    models,
    review,
    saved,
)

LEARNING_SHOWN = 60

blueprint = APIBlueprint("vocabulary", __name__, abp_tags=[Tag(name="my words")])


class DictionaryUpload(Upload):
    everyone: bool = Field(False, description="Offer it to every learner. Only an editor can.")


@blueprint.get("/words", doc_ui=False)
def page() -> str:
    return render_template(
        "words.html", shortest_password=accounts.SHORTEST_PASSWORD, hosted=bool(site().host)
    )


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


@blueprint.get("/api/meanings", responses={200: models.Meanings})
def meanings(query: models.WordQuery) -> Answer:
    """An English word's commonest senses"""
    return {"meanings": glosses.meanings(query.word, query.pos)}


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


@blueprint.get("/api/dictionaries", responses={200: models.Dictionaries})
def list_dictionaries() -> Answer:
    """The dictionaries that the learner's glosses can come from"""
    return _dictionaries(known_learner())


@blueprint.post("/api/dictionaries", responses={200: models.Dictionaries})
@accepts(dictionary_files.MOST_BYTES)
def import_dictionary(form: DictionaryUpload) -> Answer:
    """Import a dictionary, as a Yomitan zip or TSV, and choose it"""
    if form.everyone or site().host:
        require_editor("import a dictionary for everyone" if form.everyone else "import a dictionary")
    found = dictionary_files.read_dictionary(*uploaded(form))
    caller = learner()
    dictionaries.choose(
        database(), caller, dictionaries.add(database(), None if form.everyone else caller, *found)
    )
    return _dictionaries(caller)


@blueprint.put("/api/me/dictionary", responses={200: models.Dictionaries})
def choose_dictionary(body: models.DictionaryChoice) -> Answer:
    """Choose the dictionary that glosses come from"""
    caller = learner()
    dictionaries.choose(database(), caller, body.dictionary)
    return _dictionaries(caller)


@blueprint.delete("/api/dictionaries/<dictionary>", responses={200: models.Dictionaries})
def remove_dictionary(path: models.DictionaryChoice) -> Answer:
    """Remove an imported dictionary"""
    dictionaries.remove(database(), known_learner(), path.dictionary, may_remove_shared=may_edit())
    return _dictionaries(known_learner())


@blueprint.get("/api/me", responses={200: models.Account})
def account() -> Answer:
    """The learner's name, if they have one"""
    caller = known_learner()
    return {
        "name": accounts.account_name(database(), caller),
        "local": caller == LOCAL_LEARNER and is_local(),
    }


@blueprint.post("/api/me/account", responses={200: models.Done})
def register(body: models.Credentials) -> Answer:
    """Give the learner a name and password"""
    _count_sign_in()
    return _change_cookie(accounts.register(database(), learner(), body.name, body.password))


@blueprint.put("/api/me/password", responses={200: models.Done})
def change_password(body: models.NewPassword) -> Answer:
    """Change the password, and sign other browsers out"""
    return _change_cookie(
        accounts.change_password(database(), known_learner(), body.old, body.new, *_guesser())
    )


@blueprint.post("/api/me/sign-in", responses={200: models.Done})
def sign_in(body: models.Credentials) -> Answer:
    """Become a named learner, by cookie"""
    return _change_cookie(accounts.sign_in(database(), body.name, body.password, *_guesser()))


@blueprint.post("/api/me/sign-out", responses={200: models.Done})
def sign_out() -> Answer:
    """Sign this browser out"""
    return _change_cookie(None)


@blueprint.get("/api/me/export", responses={200: None})
def download_everything() -> Response:
    """Everything that is stored about the learner, as a zip"""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    belongings.write_everything(database(), known_learner(), file)
    file.seek(0)
    return download("lexserver-data.zip", file)


@blueprint.delete("/api/me", responses={200: models.Done})
def delete_everything() -> Answer:
    """Delete the learner, and everything that is stored about them"""
    if (caller := known_learner()) is not None:
        belongings.delete_everything(database(), caller)
    return _change_cookie(None)


def _dictionaries(caller: int | None) -> Answer:
    chosen = dictionaries.chosen(database(), caller)["id"]
    return {
        "dictionaries": dictionaries.available(database(), caller),
        "chosen": chosen,
        "may_share": may_edit(),
    }


def _guesser() -> tuple[accounts.Guesses, str]:
    _count_sign_in()
    return accounts.Guesses(rates.allowances()), client_address()


def _count_sign_in() -> None:
    if not may_edit():
        rates.take(rates.SIGN_INS)


def _change_cookie(token: str | None) -> Answer:
    if old := request.cookies.get(COOKIE):
        accounts.revoke(database(), old)
    set_cookie(token)
    return {"done": True}
