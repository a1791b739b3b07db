"""Every failure leaves in one shape: JSON under /api, a page elsewhere."""

from flask import Response, make_response, render_template, request
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from lexserver.errors import UserError

_ADVICE = {
    404: "Nothing is at this address. The API is described at /api/docs.",
    405: "This address does not take that method. The API is described at /api/docs.",
    500: "lexserver failed. The terminal that runs it has the details.",
}


def user_error(error: UserError) -> Response:
    return _answer(error.status, error.code, error.message)


def invalid_request(error: ValidationError) -> Response:
    # The input is left out: it may be huge, or a lone surrogate that cannot be encoded.
    problem = error.errors(include_input=False)[0]
    field = ".".join(map(str, problem["loc"]))
    if not field and problem["type"] != "value_error":
        return _answer(
            400, "invalid-json", "Send a JSON object of valid Unicode, with Content-Type: application/json."
        )
    return _answer(400, "invalid-request", f"{field or 'Request'}: {problem['msg']}.")


def http_error(error: HTTPException) -> Response:
    status = error.code or 500
    if isinstance(error, RequestEntityTooLarge):
        megabytes = (request.max_content_length or 0) // 2**20
        return _answer(status, "too-large", f"The request is over {megabytes} MB. Send it in smaller parts.")
    return _answer(status, error.name.lower().replace(" ", "-"), _ADVICE.get(status, str(error.description)))


def _answer(status: int, code: str, message: str) -> Response:
    if request.path.startswith("/api/"):
        return make_response({"error": {"code": code, "message": message}}, status)
    return make_response(render_template("error.html", status=status, message=message), status)
