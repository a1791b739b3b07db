"""NLTK's corpora by name, through NLTK's own readers."""

import atexit
import shutil
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import nltk.data
from nltk.corpus.reader import CorpusReader, PlaintextCorpusReader
from nltk.corpus.util import LazyCorpusLoader

from lexserver.corpus.documents import Document, TaggedWord
from lexserver.corpus.sources.sentences import split_sentences, with_spacing
from lexserver.corpus.sources.source import NLTK_PREFIX, Source
from lexserver.corpus.sources.tagsets import best_tagset
from lexserver.errors import UserError
from lexserver.text.files.plain import paragraphs
from lexserver.text.files.text import reporting_damage

_TRACE = "-NONE-"  # a treebank's mark for a word that is not there


def nltk_sources(location: str) -> list[Source]:
    corpus = _corpus(location)
    return [
        Source(f"{location}/{file}", corpus.abspath(file).file_size(), location, file)
        for file in corpus.fileids()
    ]


def read_nltk(source: Source) -> Document:
    corpus, file = _corpus(source.location), source.member
    with reporting_damage("one that NLTK can read"):
        categories = corpus.categories(file) if hasattr(corpus, "categories") else []
        metadata = {"category": ", ".join(categories)} if categories else {}
        if isinstance(corpus, PlaintextCorpusReader):
            return Document("", metadata, paragraphs(corpus.raw(file)))
        return Document("", metadata, sentences=_sentences(corpus, file))


def _sentences(corpus: Any, file: str | None) -> tuple[list[TaggedWord], ...]:
    if view := getattr(corpus, "tagged_sents", None) or getattr(corpus, "tagged_posts", None):
        found = [[(form, tag or "") for form, tag in sentence if tag != _TRACE] for sentence in view(file)]
        tagset = best_tagset(tag for sentence in found for _, tag in sentence)
        tagged = (
            [TaggedWord(form, "", tagset.pos(tag, form), tag) for form, tag in sentence if form]
            for sentence in found
        )
        return tuple(map(with_spacing, filter(None, tagged)))
    return tuple(
        map(with_spacing, split_sentences([TaggedWord(form) for form in corpus.words(file) if form]))
    )


@cache
def _corpus(location: str) -> Any:
    name = location.removeprefix(NLTK_PREFIX)
    corpus: Any = vars(import_module("nltk.corpus")).get(name)
    # A loader turns into a reader when it is first used.
    if not issubclass(type(corpus), LazyCorpusLoader | CorpusReader):
        raise UserError("no-such-corpus", f"NLTK has no corpus named “{name}”. Try nltk:brown.")
    try:
        if type(corpus) is LazyCorpusLoader:
            _copy_privately(corpus.__name__.partition("/")[0])
        corpus.ensure_loaded()
    except (LookupError, OSError, ValueError) as error:
        advice = f"Run `python -m nltk.downloader {name}`, or set NLTK_DATA to the folder that has it."
        raise UserError("no-such-corpus", f"NLTK cannot load “{name}”. {advice}") from error
    if not any(hasattr(corpus, view) for view in ("tagged_sents", "words")):
        raise UserError("no-text", f"NLTK's “{name}” is not running text. Try nltk:brown.")
    return corpus


def _copy_privately(folder: str) -> None:
    """NLTK reads no file that is hard-linked or group-writable, and conda installs its data as both."""
    for source in (Path(root, "corpora", folder) for root in nltk.data.path):
        if source.is_dir():
            scratch = Path(tempfile.mkdtemp(prefix="lexserver-nltk-"))
            atexit.register(shutil.rmtree, scratch, ignore_errors=True)
            for file in filter(Path.is_file, source.rglob("*")):
                copy = scratch / "corpora" / folder / file.relative_to(source)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
            for path in scratch.rglob("*"):
                path.chmod(0o700)
            nltk.data.path.insert(0, str(scratch))
            return
