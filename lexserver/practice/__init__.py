"""JLPT tests, and review."""
