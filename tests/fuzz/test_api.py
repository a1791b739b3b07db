"""schemathesis calls every described route, with requests that fit the description and ones that do not."""

import pytest
import schemathesis
from hypothesis import given
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from lexserver.errors import UserError
from lexserver.learner.editors import add_editor, editor_token

CHECKS = [checks.not_a_server_error, checks.status_code_conformance, checks.response_schema_conformance]
LAST = ("/api/me/password", "/api/me")  # these can end the token


@pytest.fixture(autouse=True)
def no_web(monkeypatch):
    def refuse(address):
        raise UserError("fetch-failed", "Tests fetch nothing.")

    monkeypatch.setattr("lexserver.reader.fetch.fetch_text", refuse)


def test_no_request_is_a_server_error(monkeypatch, request, database, fuzzing):
    monkeypatch.setenv("LEXSERVER_PUBLIC_HOST", "localhost")
    add_editor(database, "Mika", "long enough")
    editor = {"Authorization": f"Bearer {editor_token(database, 'Mika')}"}
    description = schemathesis.openapi.from_wsgi("/api/openapi.json", request.getfixturevalue("app"))
    operations = [found.ok() for found in description.get_all_operations()]
    assert len(operations) > 60

    for operation in sorted(operations, key=lambda each: each.path in LAST):

        @fuzzing(6)
        @given(st.one_of(operation.as_strategy(mode) for mode in GenerationMode))
        def check(case):
            case.call_and_validate(headers=editor, checks=CHECKS)

        check()
