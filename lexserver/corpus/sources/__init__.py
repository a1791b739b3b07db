"""Where a corpus comes from: files, folders, archives and NLTK, as plain or tagged documents."""

from lexserver.corpus.sources.finding import find_sources
from lexserver.corpus.sources.reading import read_documents
from lexserver.corpus.sources.source import Source

__all__ = ["Source", "find_sources", "read_documents"]
