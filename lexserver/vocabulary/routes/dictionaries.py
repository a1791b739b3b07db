"""Where meanings and glosses come from."""

from pydantic import Field

from lexserver.api.bodies import accepts
from lexserver.api.caller import database, known_learner, learner, may_edit, require_editor
from lexserver.api.models import Answer
from lexserver.api.peer import site
from lexserver.api.uploads import Upload, uploaded
from lexserver.vocabulary import dictionaries, dictionary_files, glosses, models
from lexserver.vocabulary.routes.page import blueprint


class DictionaryUpload(Upload):
    everyone: bool = Field(False, description="Offer it to every learner. Only an editor can.")


@blueprint.get("/api/meanings", responses={200: models.Meanings})
def meanings(query: models.WordQuery) -> Answer:
    """An English word's commonest senses"""
    return {"meanings": glosses.meanings(query.word, query.pos)}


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


def _dictionaries(caller: int | None) -> Answer:
    chosen = dictionaries.chosen(database(), caller)["id"]
    return {
        "dictionaries": dictionaries.available(database(), caller),
        "chosen": chosen,
        "may_share": may_edit(),
    }
