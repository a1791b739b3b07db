"""An answer that the browser saves as a file."""

import io
from collections.abc import Iterable
from typing import IO

from flask import Response, send_file


def download(
    name: str, content: bytes | IO[bytes] | Iterable[str], media_type: str | None = None
) -> Response:
    """Text is sent as it is made. The type of a file may be left to the ending of its name."""
    if isinstance(content, bytes):
        content = io.BytesIO(content)
    if hasattr(content, "read"):
        return send_file(content, media_type, as_attachment=True, download_name=name)  # type: ignore[arg-type]
    response = Response(content, mimetype=media_type or "text/plain")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
