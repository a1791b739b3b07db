"""Why a wrong answer was tempting, and how to tell it from the right one."""

from collections.abc import Iterable
from typing import Any

from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.difference import difference
from lexserver.kanji.shapes import shapes
from lexserver.practice.questions import Question
from lexserver.practice.syllabus import Rival, syllabus
from lexserver.text.japanese.script import has_kanji
from lexserver.words.readings import explain_reading, reading_distribution

Json = dict[str, Any]

_NOTES = {
    "reading": "You read it as {}.",
    "form": "You wrote it as {}.",
    "meaning": "You took it to mean “{}”.",
}


def explain(question: Question, choice: int | None) -> Json:
    is_mistake = choice is not None and choice != question.answer
    return {
        "correct": choice == question.answer,
        "choice": choice,
        "answer": question.answer,
        **{name: getattr(question, name) for name in ("text", "reading", "meaning")},
        "reasons": _reasons(question, choice) if is_mistake and choice is not None else [],
    }


def mistake_note(question: Question, choice: int | None) -> str:
    return "" if choice is None else _NOTES[question.type].format(question.options[choice])


def confusion(kind: str, kanji: str, other: str, right: str = "") -> Json:
    """A sentence on one wrong piece, and the two kanji to compare if a look-alike is behind it."""
    if kind == "form":
        relation = "looks like" if syllabus().look_alike(kanji, other) else "is not"
        return _reason(f"{_named(other)} {relation} {_named(kanji)}.", kanji, other)
    if found := syllabus().reason(kanji, other):
        sentence, lender = found
        here = f" Here {kanji} is {right}." if right else ""
        return _reason(f"{sentence}.{here}", kanji, lender if syllabus().look_alike(kanji, lender) else "")
    lender = next((one.lender for one in reading_distribution(kanji) if one.kana == other), "")
    sentence = explain_reading(kanji, other, right)
    return _reason(f"{sentence}.", kanji, lender if lender in sentence else "")


def glyphs_for(results: Iterable[Json]) -> dict[str, list[str]]:
    pairs = (reason["pair"] for result in results for reason in result["reasons"])
    return {side["kanji"]: shapes().paths(side["kanji"]) for pair in pairs for side in pair}


def _reasons(question: Question, choice: int) -> list[Json]:
    if question.type == "meaning":
        return [_rival(question.text, Rival(*question.origins[choice]))]
    pieces = zip(question.kanji, question.origins[question.answer], question.origins[choice], strict=True)
    return [
        confusion(question.type, kanji, chosen, right) for kanji, right, chosen in pieces if chosen != right
    ]


def _rival(text: str, rival: Rival) -> Json:
    named = f"{rival.text} ({rival.reading})" if rival.reading and has_kanji(rival.text) else rival.text
    likeness = f", which {rival.likeness} like {text}" if rival.likeness else ""
    sentence = f"“{rival.gloss}” is {named}{likeness}."
    unlike = [pair for pair in zip(text, rival.text, strict=False) if pair[0] != pair[1]]
    if rival.likeness == "looks" and len(unlike) == 1 and syllabus().look_alike(*unlike[0]):
        return _reason(sentence, *unlike[0])
    return _reason(sentence, "", "")


def _reason(text: str, kanji: str, other: str) -> Json:
    if kanji not in shapes().index or other not in shapes().index:
        return {"text": text, "pair": []}
    sides = zip((kanji, other), difference(kanji, other), strict=True)
    pair = [{"kanji": one, "meaning": dictionary().gloss(one), "differs": strokes} for one, strokes in sides]
    return {"text": text, "pair": pair}


def _named(kanji: str) -> str:
    gloss = dictionary().gloss(kanji)
    return f"{kanji} “{gloss}”" if gloss else kanji
