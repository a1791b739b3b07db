"""Files to text, for the reader and for corpora alike."""

from lexserver.text.files.formats import read_text
from lexserver.text.files.text import Text

__all__ = ["Text", "read_text"]
