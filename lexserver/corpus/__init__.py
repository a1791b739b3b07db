"""Corpora: the positional index, queries, association measures and chunk growth."""
