"""Kanji search by shape, and lexical chunk discovery."""
