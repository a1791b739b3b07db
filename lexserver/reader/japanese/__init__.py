"""Japanese for the reader: its words and expressions, their glosses and furigana, and its grammar."""
