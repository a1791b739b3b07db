"""The web application: wiring only."""

from importlib.metadata import version
from typing import Any

from flask.json.provider import JSONProvider
from flask_openapi import Info, OpenAPI
from pydantic_core import to_json
from werkzeug.exceptions import HTTPException

from lexserver import paths
from lexserver.api import bodies, failures, guards, logs, metering
from lexserver.api.description import DescribedApp
from lexserver.api.learning import blueprint as learning
from lexserver.api.models import ErrorAnswer
from lexserver.api.routes import blueprint as server
from lexserver.api.site import Site
from lexserver.errors import UserError
from lexserver.explorer.routes import blueprint as explorer
from lexserver.kanji.routes import blueprint as kanji
from lexserver.learner.allowances import Allowances
from lexserver.practice.routes import blueprint as practice
from lexserver.reader.routes import blueprint as reader
from lexserver.store import open_database
from lexserver.vocabulary.routes import blueprint as vocabulary
from lexserver.words.routes import blueprint as words
from lexserver.writing.routes import blueprint as writing


class _QuickJSON(JSONProvider):
    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return to_json(obj).decode()

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        return bodies.parse_json(s)


def create_app() -> OpenAPI:
    logs.keep_discreet()
    app = DescribedApp(
        "lexserver",
        info=Info(title="lexserver", version=version("lexserver")),
        security_schemes={"learner": {"type": "http", "scheme": "bearer"}},
        doc_prefix="/api",
        validation_error_status=400,
        validation_error_model=ErrorAnswer,
        validation_error_callback=failures.invalid_request,
        template_folder=paths.WEB / "templates",
        static_folder=paths.WEB / "static",
    )
    app.json = _QuickJSON(app)
    app.config.update(
        SWAGGER_CONFIG={"validatorUrl": None, "layout": "BaseLayout"},
    )
    app.extensions.update(site=Site.from_environment(), database=open_database(), allowances=Allowances())
    app.before_request(guards.refuse_other_sites)
    app.before_request(metering.admit)
    app.before_request(bodies.refuse_large)
    app.after_request(guards.add_security_headers)
    app.after_request(metering.charge)
    app.register_error_handler(UserError, failures.user_error)
    app.register_error_handler(HTTPException, failures.http_error)
    app.register_error_handler(Exception, failures.fault)
    for blueprint in (server, learning, kanji, words, reader, vocabulary, explorer, practice, writing):
        app.register_api(blueprint)
    return app
