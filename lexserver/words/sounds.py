"""How the sound of a reading changes inside a word, and how it slips."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lexserver import paths
from lexserver.tables import read_table

_ROWS = read_table(paths.DATA / "japanese" / "sound-slips.tsv")
CHANCES = {row["slip"]: float(row["chance"]) for row in _ROWS}
WORDING = {row["slip"]: row["wording"] for row in _ROWS}
_RULES = [(row["slip"], re.compile(row["pattern"]), row["becomes"].split(" ")) for row in _ROWS]

_RENDAKU = {
    **dict(zip("かきくけこさしすせそたてと", "がぎぐげござじずぜぞだでど", strict=True)),
    **dict(zip("ちつはひふへほ", ("ぢじ", "づず", "ばぱ", "びぴ", "ぶぷ", "べぺ", "ぼぽ"), strict=True)),
}
_MARKED = {
    "+": _RENDAKU,
    "~": dict(zip("ばびぶべぼぱぴぷぺぽ", "ぱぴぷぺぽばびぶべぼ", strict=True)),
    "-": {
        marked: "".join(plain for plain, forms in _RENDAKU.items() if marked in forms)
        for marked in "".join(_RENDAKU.values())
    },
}


def voiced(kana: str) -> list[str]:
    """Rendaku: はな is ばな in 生け花."""
    return [first + kana[1:] for first in _RENDAKU.get(kana[:1], "")]


def doubled(kana: str) -> list[str]:
    """Gemination: がく is がっ in 学校."""
    return [kana[:-1] + "っ"] if len(kana) > 1 and kana[-1] in "つちくきり" else []


@lru_cache(maxsize=2**12)
def slips(kana: str) -> dict[str, str]:
    """What one slip can make of a piece's reading, and the name of that slip, a key of CHANCES."""
    found: dict[str, str] = {}
    for slip, slipped in _slips(kana):
        if slipped and slipped != kana:
            found.setdefault(slipped, slip)
    return found


def _slips(kana: str) -> Iterator[tuple[str, str]]:
    for slip, pattern, outcomes in _RULES:
        for match in pattern.finditer(kana):
            for outcome in outcomes:
                for text in _MARKED[outcome].get(match[0], "") if outcome in _MARKED else [outcome]:
                    yield slip, kana[: match.start()] + text + kana[match.end() :]
