"""Dictionary search and lexical chunk discovery. docs/python.md is the guide to these functions."""

from lexserver.errors import UserError
from lexserver.library import (
    assess,
    chunks,
    concordance,
    highlight,
    look_up,
    predict,
    read_file,
    similar_kanji,
)

__all__ = [
    "UserError",
    "assess",
    "chunks",
    "concordance",
    "highlight",
    "look_up",
    "predict",
    "read_file",
    "similar_kanji",
]
