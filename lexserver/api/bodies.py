"""How large a request's body may be, which depends on the route and on who calls."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from flask import current_app, request
from pydantic_core import from_json

from lexserver.api.caller import may_edit, require_editor
from lexserver.errors import TooLargeError, UserError

SMALL_BYTES = 2**18  # anyone may send this much to any address, and it stays in memory
MAX_REQUEST_BYTES = 16 * 2**20  # holds a million characters, each escaped in JSON
# Parsed, each value takes a hundred times the two bytes that can spell it.
MAX_JSON_VALUES = 400_000
MAX_FORM_PARTS = 1000
LONGEST_FORM_FIELD = 500  # flask-openapi tries a field as JSON, with no limit on nesting

View = TypeVar("View", bound=Callable[..., Any])


class _Sizes(NamedTuple):
    editors: int
    visitors: int
    parts: int


def accepts(
    most: int, *, from_visitors: int = MAX_REQUEST_BYTES, parts: int = MAX_FORM_PARTS
) -> Callable[[View], View]:
    """Lets a route take more bytes than others do. With `from_visitors=0`, it is for editors alone."""

    def mark(view: View) -> View:
        view.sizes = _Sizes(most, from_visitors, parts)  # type: ignore[attr-defined]
        return view

    return mark


def limit() -> int:
    if request.routing_exception or request.method in ("GET", "HEAD", "OPTIONS"):
        return SMALL_BYTES
    sizes = _sizes()
    if not sizes.visitors:
        require_editor("send files here")
    return sizes.editors if sizes.editors == sizes.visitors or may_edit() else sizes.visitors


def refuse_large() -> None:
    if request.routing_exception:
        return
    request.max_content_length, request.max_form_parts = (most := limit()), _sizes().parts
    if (request.content_length or 0) > most:
        raise TooLargeError(
            "too-large", f"The request is over {most / 2**20:g} MB. Send it in smaller parts."
        )
    if any(len(field) > LONGEST_FORM_FIELD for field in request.form.values()):
        advice = f"A form field is over {LONGEST_FORM_FIELD} characters. Send a long text as a file."
        raise UserError("invalid-request", advice)


def parse_json(content: str | bytes) -> Any:
    content = content.encode() if isinstance(content, str) else content
    if _marks(content) > MAX_JSON_VALUES:
        # With escapes gone, every other piece between quotes is a string, whose commas are only text.
        pieces = content.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', 4 * MAX_JSON_VALUES)
        if _marks(b"".join(pieces[::2])) > MAX_JSON_VALUES:
            advice = f"The request has over {MAX_JSON_VALUES:,} values. Send it in smaller parts."
            raise TooLargeError("too-large", advice)
    # Unlike the standard parser, pydantic's limits nesting and refuses lone surrogates.
    parsed = from_json(content, cache_strings=False)
    if isinstance(parsed, str):
        raise ValueError("flask-openapi would parse a string again, past these limits.")
    return parsed


def _sizes() -> _Sizes:
    usual = _Sizes(MAX_REQUEST_BYTES, MAX_REQUEST_BYTES, MAX_FORM_PARTS)
    return getattr(current_app.view_functions[request.endpoint or ""], "sizes", usual)


def _marks(content: bytes) -> int:
    """One of these comes before each value."""
    return sum(map(content.count, (b",", b"[", b"{")))
