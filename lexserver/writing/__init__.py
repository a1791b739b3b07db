"""Hints and a level estimate for a Japanese composition."""
