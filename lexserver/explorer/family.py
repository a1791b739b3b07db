"""How a word's chunks are related: which grew out of which, and which word each one pairs it with."""

from collections.abc import Iterator

from lexserver.corpus.languages import LANGUAGES
from lexserver.corpus.table import Chunk
from lexserver.corpus.terms import CONTENT_CLASSES, JOINTS

_VARIABLE = frozenset(JOINTS).union(*(language.variable for language in LANGUAGES.values()))


def family_tree(chunks: list[Chunk], root: str) -> tuple[dict[str, str | None], list[dict[str, str | None]]]:
    """Each chunk's parent: the longest other that it extends, or None for the root.

    Growth also passes through pieces that never stand alone, as "matter of fact" does on the way to
    "as a matter of fact". Those are given apart, as steps.
    """
    listed = {chunk.pattern for chunk in chunks}
    steps: dict[str, str] = {}
    for chunk in chunks:
        pattern, wording = _core(chunk)
        if pattern not in listed and pattern != root and f" {root} " in f" {pattern} ":
            steps.setdefault(pattern, wording)
    nodes = (listed | steps.keys()) - {root}
    parents = {node: next((part for part in _parts(node) if part in nodes), None) for node in (*nodes, root)}
    used = set(parents.values())
    return parents, [
        {"chunk": wording, "pattern": pattern, "parent": parents[pattern]}
        for pattern, wording in steps.items()
        if pattern in used
    ]


def collocate(chunk: Chunk, root: str) -> str | None:
    """The one word that a chunk pairs the root with, or None if it adds several."""
    own = set(root.split(" ")) | _VARIABLE
    added = [
        (term, tag)
        for term, tag in zip(chunk.pattern.split(" "), chunk.tags.split(" "), strict=True)
        if term not in own
    ]
    content = [term for term, tag in added if tag in CONTENT_CLASSES] or [term for term, _ in added]
    return content[0] if len(content) == 1 else None


def _core(chunk: Chunk) -> tuple[str, str]:
    """The chunk from its first content word to its last, as terms and as wording."""
    terms, forms = chunk.pattern.split(" "), chunk.chunk.split(" ")
    content = [place for place, tag in enumerate(chunk.tags.split(" ")) if tag in CONTENT_CLASSES]
    if not content or len(forms) != len(terms):  # a contraction
        return chunk.pattern, chunk.chunk
    core = slice(content[0], content[-1] + 1)
    return " ".join(terms[core]), " ".join(forms[core])


def _parts(pattern: str) -> Iterator[str]:
    terms = pattern.split(" ")
    for length in range(len(terms) - 1, 1, -1):
        yield from (" ".join(terms[start : start + length]) for start in range(len(terms) - length + 1))
