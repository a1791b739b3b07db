"""My words: glosses in a learner's language, saved items, and their data in and out."""
