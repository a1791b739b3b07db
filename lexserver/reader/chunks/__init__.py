"""Finding chunks: a lexicon proposes candidates, and a trained judge weighs each in its context."""
