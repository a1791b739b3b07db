"""A lexicographer's view of a word's chunks."""
