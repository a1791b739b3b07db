"""The shapes of requests and errors."""

from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, Field

Answer = dict[str, Any]

LONGEST_FIELD = 1000

ShortText = Annotated[str, Field(max_length=LONGEST_FIELD)]


class Query(BaseModel):
    """The base of query-string models."""

    @classmethod
    @cache
    def model_json_schema(cls, *args: Any, **kwargs: Any) -> dict[str, Any]:  # type: ignore[override]
        # flask-openapi asks for this on every request, which costs more than most answers do.
        return super().model_json_schema(*args, **kwargs)


class Problem(BaseModel):
    code: str = Field(description="Stable, for programs.")
    message: str = Field(description="For people: what went wrong, and what to do.")


class ErrorAnswer(BaseModel):
    error: Problem
