"""A lexicographer's decisions, in the form in which the chunk finder obeys them."""

from collections.abc import Iterable
from functools import lru_cache

from lexserver.corpus.decisions import Decision
from lexserver.reader.chunks.lexicon import Entry, Listing, compile_lexicon
from lexserver.reader.chunks.notation import ANYTHING, OBJECT, Wording, is_verb, plain_word, wordings
from lexserver.reader.chunks.rules import ARTICLES, POSSESSOR_SLOTS

LOOSE = "…"  # in a mined pattern, a gap that may be empty

Signature = tuple[str, ...]


class Rulings:
    def __init__(self, decisions: tuple[Decision, ...]) -> None:
        self._by_signature: dict[Signature, Decision] = {}
        # A rejection is entered last, so that it prevails.
        for decision in sorted(decisions, key=lambda decision: decision.verdict == "rejected"):
            for text in (decision.pattern, decision.chunk):
                self._by_signature[signature_of(text)] = decision
        self._by_signature.pop((), None)
        listings = [_listing(decision) for decision in decisions if decision.verdict == "accepted"]
        self.accepted = compile_lexicon([listing for listing in listings if listing.wordings])

    def __bool__(self) -> bool:
        return bool(self._by_signature)

    def on(self, chunk: str, terms: Iterable[str] = ()) -> Decision | None:
        """The decision on a chunk, known by its name or by the terms that it matched."""
        return self._by_signature.get(signature_of(chunk)) or self._by_signature.get(_signature(terms))


@lru_cache(maxsize=4)
def rulings_of(decisions: tuple[Decision, ...]) -> Rulings:
    return Rulings(decisions)


@lru_cache(maxsize=2**14)
def signature_of(text: str) -> Signature:
    """The words of a pattern or a name, without its slots."""
    return next((_signature(wording.words) for wording in _wordings(text)), ())


def _signature(terms: Iterable[str]) -> Signature:
    """A verb's article does not count, as in "make a decision". That of "in the case of" does."""
    words = [word for word in map(plain_word, terms) if word not in POSSESSOR_SLOTS]
    if len(words) > 2 and is_verb(words[0]) and words[1] in ARTICLES:
        del words[1]
    return tuple(words)


def _wordings(pattern: str) -> list[Wording]:
    # Brackets and slashes mean something in the phrasebook's notation, and nothing in a mined pattern.
    plain = pattern.translate(str.maketrans("()/", "   ")).replace(LOOSE, OBJECT)
    return list(wordings(plain, "collocation"))


def _listing(decision: Decision) -> Listing:
    found = _wordings(decision.pattern)
    # A pattern is made of terms, and any form of a term will do.
    free = [each._replace(steps=tuple(step._replace(inflects=True) for step in each.steps)) for each in found]
    name = " ".join(word for word in decision.chunk.split() if word not in (ANYTHING, LOOSE))
    entry = Entry(name, "phrase", decision.chunk, source="lexicographer")
    return Listing(entry, free, {})
