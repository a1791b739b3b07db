"""A form that holds one file."""

from flask import request
from flask_openapi import FileStorage
from pydantic import BaseModel

from lexserver.errors import UserError


class Upload(BaseModel):
    file: FileStorage


def uploaded(form: Upload) -> tuple[str, bytes]:
    """The file's name and content."""
    if "file" not in request.files:
        raise UserError("invalid-request", "Send the file itself as `file`, as `curl -F file=@NAME` does.")
    return (form.file.filename or "Untitled")[-255:], form.file.read()
