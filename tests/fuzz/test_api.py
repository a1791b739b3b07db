"""schemathesis calls every described route, with requests that fit the description and ones that do not."""

import json
import time
from pathlib import Path

import pytest
import schemathesis
from hypothesis import given
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from lexserver.errors import UserError
from lexserver.learner.editors import add_editor, editor_token

CHECKS = [checks.not_a_server_error, checks.status_code_conformance, checks.response_schema_conformance]
HANG_SECONDS = 60  # of processor time; a first call may compile a kernel
KEPT = max((Path(__file__).parents[1] / "store" / "homes").glob("*/"))
HELD = json.loads(KEPT.with_suffix(".json").read_bytes())
LAST = ("/api/me/password", "/api/me")  # these can end the token

# Random names find nothing, so half of the requests are steered to what the kept home holds.
_WORDS = ["heron", "in fact", "give _ up", "働", "食べた", "池に鷺がいました。", "In fact, she gave it up."]
REAL = {
    **dict.fromkeys(("q", "word", "item", "chunk", "pattern", "text"), _WORDS),
    **dict.fromkeys(("book", "card", "test", "number", "page"), (1, 2)),
    "composition": [each["id"] for each in HELD["answers"]["/api/compositions"]["compositions"]],
    "corpus": ("pond", "starter"),
    "language": ("en", "ja"),
}


@pytest.fixture(autouse=True)
def no_web(monkeypatch):
    def refuse(address):
        raise UserError("fetch-failed", "Tests fetch nothing.")

    monkeypatch.setattr("lexserver.reader.fetch.fetch_text", refuse)


@pytest.fixture
def editor(cli, monkeypatch, request):
    """The headers of the kept home's learner, as a hosted server's editor."""
    assert cli("restore", KEPT).exit_code == 0
    monkeypatch.setenv("LEXSERVER_PUBLIC_HOST", "localhost")
    account = HELD["account"]
    add_editor(database := request.getfixturevalue("database"), **account, existing=True)
    return {"Authorization": f"Bearer {editor_token(database, account['name'])}"}


def steer(case, chance):
    for fields in (case.path_parameters, case.query, case.body):
        for name in sorted(fields.keys() & REAL.keys()) if isinstance(fields, dict) else ():
            fields[name] = chance.choice(REAL[name])


def test_no_request_is_a_server_error(editor, app, fuzzing):
    description = schemathesis.openapi.from_wsgi("/api/openapi.json", app)
    operations = [found.ok() for found in description.get_all_operations()]
    assert len(operations) > 60

    for operation in sorted(operations, key=lambda each: (each.path in LAST, each.method == "delete")):

        @fuzzing(6)
        @given(st.one_of(map(operation.as_strategy, GenerationMode)), st.none() | st.randoms())
        def check(case, chance):
            if case.path == "/api/chunks/export":  # by default all 150,000 rows, which take seconds
                case.query = {"corpus": "pond"} | (case.query or {})
            if chance:
                steer(case, chance)
            started = time.thread_time()
            case.call_and_validate(headers=editor, checks=CHECKS)
            assert time.thread_time() - started < HANG_SECONDS

        check()
