"""The words of a phrase or a sentence, for when the whole of it is not in the dictionary."""

from collections.abc import Iterator

from lexserver.text.japanese.jmdict import Entry
from lexserver.text.japanese.script import fold
from lexserver.words.entries import heading
from lexserver.words.index import Match
from lexserver.words.inflection import deinflect

# Below any guess at the whole text. Equal scores keep their order.
_SCORE = -10.0


def words_in(text: str) -> Iterator[Match]:
    """In order, each expression before its words, and the particles last."""
    from lexserver.text.japanese.tokeniser import tokenise
    from lexserver.text.japanese.words import parse

    for sentence in tokenise(text):
        words, expressions = parse(sentence)
        found = [(each.entry, each.words) for each in expressions]
        found += [(word.entry, [word]) for word in words if word.entry]
        for entry, parts in sorted(found, key=lambda each: each[1][0].start):
            is_particle = len(parts) == 1 and parts[0].tokens[0].morpheme.pos.startswith("助")
            form, why = _explain(entry, "".join(part.form for part in parts))
            yield Match(entry.id, _SCORE - is_particle, "phrase", why, form)


def _explain(entry: Entry, written: str) -> tuple[str, str]:
    keys = {fold(form.text) for form in entry.forms}
    if fold(written) not in keys:
        for way in deinflect(fold(written)):
            if way.text in keys and way.fits(entry):
                return way.text, f"{written} in your text: {way.describe(heading(entry, way.text)[0])}"
    return written, f"{written} in your text"
