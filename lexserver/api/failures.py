"""Every failure leaves in one shape: JSON under /api, a page elsewhere."""

from flask import Response, current_app, make_response, render_template, request
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException, InternalServerError, MethodNotAllowed, RequestEntityTooLarge

from lexserver.api import logs
from lexserver.api.peer import is_local
from lexserver.errors import DiskFullError, UserError, is_disk_full
from lexserver.learner.allowances import TooOftenError

_MOST_PROBLEMS = 10_000
_ADVICE = {
    404: "Nothing is at this address. The API is described at /api/docs.",
    405: "This address does not take that method. The API is described at /api/docs.",
    500: "lexserver failed. The terminal that runs it has the details.",
    503: "lexserver cannot use its database just now. Try again in a minute.",
    507: "The server's disk is full, so this was not saved. Tell whoever runs it.",
}


def user_error(error: UserError) -> Response:
    if isinstance(error, TooOftenError):
        return _answer(error.status, error.code, error.message, {"Retry-After": str(error.retry_after)})
    # A browser logs each 4xx as a fault of the page, and a search that finds nothing is none.
    if error.status in (400, 404) and request.headers.get("Prefer") == "errors-in-body":
        return _answer(200, error.code, error.message, {"Preference-Applied": "errors-in-body"})
    if error.status not in (503, 507):
        return _answer(error.status, error.code, error.message)
    # These name paths and hosts, and only someone at the server can act on them.
    current_app.logger.error(error.message)
    return _answer(error.status, error.code, error.message if is_local() else _ADVICE[error.status])


def invalid_request(error: ValidationError) -> Response:
    if error.error_count() > _MOST_PROBLEMS:  # pydantic would word them all, to give the first
        return _answer(400, "invalid-request", "Most of the request is in the wrong form. See /api/docs.")
    # The input is left out: it may be huge, or a lone surrogate that cannot be encoded.
    problem = error.errors(include_input=False, include_url=False, include_context=False)[0]
    field = ".".join(map(str, problem["loc"]))
    if not field and problem["type"] != "value_error":
        advice = "Send a JSON object of valid Unicode, with Content-Type: application/json. See /api/docs."
        return _answer(400, "invalid-json", advice)
    return _answer(400, "invalid-request", f"{field or 'Request'}: {problem['msg']}.")


def fault(error: Exception) -> Response:
    """Flask would log the path and the exception's message, and either may quote a user."""
    if is_disk_full(error):
        return user_error(DiskFullError())
    current_app.logger.error("%s %s failed.\n%s", request.method, request.url_rule, logs.trace(error))
    return http_error(InternalServerError())


def http_error(error: HTTPException) -> Response:
    status = error.code or 500
    if isinstance(error, RequestEntityTooLarge):
        return _answer(
            status, "too-large", "The request is too large, or has too many parts. Send less at once."
        )
    allowed = {"Allow": ", ".join(error.valid_methods or ())} if isinstance(error, MethodNotAllowed) else {}
    code = error.name.lower().replace(" ", "-")
    return _answer(status, code, _ADVICE.get(status, str(error.description)), allowed)


def _answer(status: int, code: str, message: str, headers: dict[str, str] | None = None) -> Response:
    if request.path.startswith("/api/"):
        return make_response({"error": {"code": code, "message": message}}, status, headers or {})
    return make_response(render_template("error.html", status=status, message=message), status, headers or {})
