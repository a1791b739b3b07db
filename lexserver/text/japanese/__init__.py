"""Japanese text as tokens with offsets, and JMdict."""
