"""How numbers and their counters are said: 三本 is さんぼん, 一人 ひとり and 二十日 はつか."""

import re
from functools import cache
from itertools import islice
from typing import NamedTuple

from lexserver import paths
from lexserver.tables import read_table

NUMERAL = re.compile(r"(?:[〇一二三四五六七八九十百千万億兆]|何(?!一)|\d(?:[\d,.]*\d)?)+")

_VALUES = dict(zip("一二三四五六七八九十百千万", (*range(1, 11), 100, 1000, 10_000), strict=True))
_KANA = dict(
    zip(
        "〇一二三四五六七八九十百千万億兆何",
        "れい いち に さん よん ご ろく なな はち きゅう じゅう ひゃく せん まん おく ちょう なん".split(),  # noqa: SIM905
        strict=True,
    )
)
_FIGURES = re.compile("[一二三四五六七八九][〇一二三四五六七八九]{2,3}|[一二三四五六七八九]〇")
_UNITS = ("", "十", "百", "千")
_PART = re.compile(r"[\d,.]+|.")
_HOW_MANY = -1
_ENDING_IN_N = (3, 1000, 10_000, _HOW_MANY)
_H_TO_P = str.maketrans("はひふへほ", "ぱぴぷぺぽ")


class Counter(NamedTuple):
    reading: str
    clips: frozenset[int]
    after_n: str
    endings: dict[int, list[str]]
    wholes: dict[int, list[str]]


def is_counter(text: str) -> bool:
    return text in _counters()


def counted(number: str, counter: str) -> list[str]:
    """The kana for each character of a numeral, and then for its counter, if it has one.

    Digits stand for themselves unless the reading is irregular. Where a number is read as a whole, its first
    character has all the kana.
    """
    if counter and (whole := _counters()[counter].wholes.get(_value(number))):
        return [whole[0], *[""] * (len(number) - 1), whole[1]]
    if counter and _FIGURES.fullmatch(number):
        return _by_place(number, counter)
    parts = [*_PART.findall(number), *counter]
    said = [_KANA.get(part, part) for part in parts]
    for at, part in enumerate(parts):
        if at and part in _counters():
            said[at - 1 : at + 1] = _joined(parts[at - 1], said[at - 1], _counters()[part])
    return [
        each for part, kana in zip(parts, said, strict=True) for each in (part if kana == part else [kana])
    ]


def _by_place(figures: str, counter: str) -> list[str]:
    """Vertical text writes 二〇二四年 for 二千二十四年."""
    spelt = [
        "" if figure == "〇" else unit if unit and figure == "一" else figure + unit
        for figure, unit in zip(figures, _UNITS[len(figures) - 1 :: -1], strict=True)
    ]
    said = iter(counted("".join(spelt), counter))
    return [*("".join(islice(said, len(each))) for each in spelt), *said]


def _joined(part: str, kana: str, counter: Counter) -> list[str]:
    last, in_digits = _last_said(part), part[0].isdigit()
    if ending := counter.endings.get(last):
        return [kana if in_digits else ending[0], ending[1]]
    if last in counter.clips:
        return [kana if in_digits else kana[:-1] + "っ", counter.reading.translate(_H_TO_P)]
    voices = last in _ENDING_IN_N and (counter.reading != "かい" or last == 3)
    return [kana, (voices and counter.after_n) or counter.reading]


def _last_said(part: str) -> int:
    """The value of the last word of a number: 3 for 23, and 10 for 30."""
    if not part[0].isdigit():
        return _HOW_MANY if part == "何" else _VALUES.get(part, 0)
    digits = part.replace(",", "")
    zeros = len(digits) - len(digits.rstrip("0"))
    return 10 ** min(zeros, 4) if 0 < zeros < len(digits) else int(digits[-1])


def _value(number: str) -> int:
    """Of the small numbers that have readings of their own."""
    return int(number) if number.isdecimal() and len(number) < 3 else {**_VALUES, "二十": 20}.get(number, 0)


@cache
def _counters() -> dict[str, Counter]:
    def irregular(cell: str) -> dict[int, list[str]]:
        return {int(number): kana.split("/") for number, kana in (one.split("=") for one in cell.split())}

    return {
        counter: Counter(
            row["reading"],
            frozenset(map(int, row["clips"].split())),
            row["after_n"],
            irregular(row["endings"]),
            irregular(row["wholes"]),
        )
        for row in read_table(paths.DATA / "japanese" / "counters.tsv")
        for counter in row["counter"].split()
    }
