"""One spelling for a reading, however it was typed: katakana, hiragana, Hepburn or Kunrei."""

import re
import unicodedata

_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# Unicode names kana in Kunrei spelling, so that is what everything is brought to.
_SYLLABLES = {code: unicodedata.name(chr(code)).split()[-1].lower() for code in _HIRAGANA.values()}
_RESPELLINGS = [
    ("tch", "tty"),
    ("sh", "sy"),
    ("ch", "ty"),
    ("j", "zy"),
    ("([stz])yi", r"\1i"),
    ("tsu", "tu"),
    ("fu", "hu"),
    ("d(?=[iuy])", "z"),
    ("m(?=[bmp])", "n"),
    ("n'", "n"),
]
_LONG_VOWELS = str.maketrans({"ō": "ou", "ô": "ou", "ū": "uu", "û": "uu", "ā": "aa", "ī": "ii", "ē": "ei"})


def is_kana(text: str) -> bool:
    return re.fullmatch("[ぁ-ゖァ-ヺー]+", text) is not None


def reading_key(reading: str) -> str:
    text = reading.lower().translate(_LONG_VOWELS).translate(_HIRAGANA)
    text = re.sub("(.)(?=[ゃゅょ])", lambda kana: kana[1].translate(_SYLLABLES)[:-1], text)
    text = re.sub("っ(.)", lambda kana: kana[1].translate(_SYLLABLES)[0] + kana[1], text)
    text = text.translate(_SYLLABLES).replace("oー", "ou").replace("uー", "uu")
    for spelling, standard in _RESPELLINGS:
        text = re.sub(spelling, standard, text)
    return text
