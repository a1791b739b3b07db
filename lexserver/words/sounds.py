"""How the sound of a reading changes inside a word, and how it slips."""

_VOICED = dict(zip("かきくけこさしすせそたてと", "がぎぐげござじずぜぞだでど", strict=True)) | {
    "ち": "ぢじ", "つ": "づず", "は": "ばぱ", "ひ": "びぴ", "ふ": "ぶぷ", "へ": "べぺ", "ほ": "ぼぽ",
}  # fmt: skip


def voiced(kana: str) -> list[str]:
    """Rendaku: はな is ばな in 生け花."""
    return [first + kana[1:] for first in _VOICED.get(kana[:1], "")]


def doubled(kana: str) -> list[str]:
    """Gemination: がく is がっ in 学校."""
    return [kana[:-1] + "っ"] if len(kana) > 1 and kana[-1] in "つちくきり" else []
