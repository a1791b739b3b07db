"""Telling Japanese from other text. Chinese has kanji too, so it is the kana that decide."""

import re

from lexserver.text.japanese.script import HIRAGANA, KANJI, KATAKANA

# For use inside a character class: the letters, with their marks and punctuation, at either width.
JAPANESE = f"{KANJI}{HIRAGANA}{KATAKANA}\u2f00-\u2fd5、-〿\u3099-\u309c・！-ﾟ"
SAMPLE = 1500  # characters, from each of five places in a long text
LETTERS_IN_A_CHARACTER = 3  # English takes about so many to say what one Japanese character does
LONGEST_WITHOUT_KANA = 20  # a title or a name, such as 日本語能力試験

_KANA = re.compile(f"[{HIRAGANA}ァ-ヺｦ-ﾝ]")
_KANJI = re.compile(f"[{KANJI}]")
_LETTER = re.compile(r"[^\W\d_]")
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+")


def is_japanese(text: str) -> bool:
    """Whether Japanese is the text's main language."""
    step = max(len(text) // 5, SAMPLE)
    sample = _ADDRESS.sub("", " ".join(text[start : start + SAMPLE] for start in range(0, len(text), step)))
    japanese = japanese_characters(sample)
    return japanese > 0 and japanese * LETTERS_IN_A_CHARACTER >= len(_LETTER.findall(sample)) - japanese


def japanese_characters(text: str) -> int:
    """How many kana and kanji there are; none if the kanji seem to be Chinese."""
    kana, kanji = len(_KANA.findall(text)), "".join(_KANJI.findall(text))
    if kana > len(kanji) / 20:
        return kana + len(kanji)
    in_japanese_use = len(kanji.encode("cp932", "ignore")) == 2 * len(kanji)
    return kana + len(kanji) if in_japanese_use and len(kanji) <= LONGEST_WITHOUT_KANA else 0
