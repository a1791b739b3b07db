"""English: tokeniser, sentence splitter, tagger, lemmatiser and WordNet. `analysis.analyse` runs them all."""
