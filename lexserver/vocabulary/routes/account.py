"""The learner's name and password, and taking or deleting their data."""

import tempfile

from flask import Response, request

from lexserver.api import rates
from lexserver.api.caller import COOKIE, database, known_learner, learner, may_edit, set_cookie
from lexserver.api.downloads import download
from lexserver.api.models import Answer
from lexserver.api.peer import client_address, is_local
from lexserver.learner import accounts
from lexserver.learner.identity import LOCAL_LEARNER
from lexserver.vocabulary import belongings, models
from lexserver.vocabulary.routes.page import blueprint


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
