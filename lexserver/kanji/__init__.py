"""Finding a kanji by its shape."""
