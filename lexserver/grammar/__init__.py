"""JLPT grammar patterns, and where a text uses them."""
