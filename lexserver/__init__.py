"""Dictionary search and lexical chunk discovery. docs/python.md is the guide to these functions."""

from lexserver.errors import UserError
from lexserver.library import (
    add_corpus,
    assess,
    chunks,
    concordance,
    highlight,
    list_corpora,
    look_up,
    predict,
    read_file,
    remove_corpus,
    similar_kanji,
)

__all__ = [
    "UserError",
    "add_corpus",
    "assess",
    "chunks",
    "concordance",
    "highlight",
    "list_corpora",
    "look_up",
    "predict",
    "read_file",
    "remove_corpus",
    "similar_kanji",
]
