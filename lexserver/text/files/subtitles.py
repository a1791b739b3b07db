"""SRT, WebVTT and ASS. A cue ends where the screen is full, so sentences run across cues."""

import html
import re

import pysubs2

from lexserver.text.files.plain import ends_sentence
from lexserver.text.files.text import Text, joined, reporting_damage

_PAUSE_AFTER_SENTENCE_MS = 1500
_PAUSE_MS = 5000
_LONGEST_CUE = 20_000
# Automatic captions have no full stops and few pauses.
_LONGEST_PARAGRAPH_LINES = 40
_NOT_SPEECH = re.compile(r"<\d[\d:.]*>|\[[^\[\]]*\]|\([A-Z ]+\)|[♪♫]")
_NEW_SPEAKER = re.compile(r"(?:[-–—]|>>)\s*")
_DOTS = ("...", "…")


def read_subtitles(text: str) -> Text:
    found: list[list[str]] = [[]]
    previous_line, previous_end = "", 0
    for cue in _cues(text):
        pause, previous_end = cue.start - previous_end, cue.end
        for raw in _NOT_SPEECH.sub("", html.unescape(cue.plaintext)).splitlines():
            line = " ".join(raw.split())
            # Rolling captions show each line again above the next.
            if not line or (line == previous_line and pause <= 0 and not ends_sentence(line)):
                continue
            previous_line = line
            speaker = _NEW_SPEAKER.match(line)
            lines = found[-1]
            if lines and lines[-1].endswith(_DOTS) and line.startswith(_DOTS):
                lines[-1], line = lines[-1].rstrip(".… "), line.lstrip(".… ")
            elif lines and (speaker or _is_break(lines, pause)):
                found.append([])
            if line := line[speaker.end() :] if speaker else line:
                found[-1].append(line)
            pause = 0
    return Text("", joined(map("\n".join, found)))


def _is_break(lines: list[str], pause: int) -> bool:
    if ends_sentence(lines[-1]):
        return pause > _PAUSE_AFTER_SENTENCE_MS or len(lines) >= _LONGEST_PARAGRAPH_LINES // 4
    return pause > _PAUSE_MS or len(lines) >= _LONGEST_PARAGRAPH_LINES


def _cues(text: str) -> list[pysubs2.SSAEvent]:
    if text.lstrip().startswith("WEBVTT"):
        # pysubs2 would take notes, styles and cue names for speech.
        blocks = (re.search(r"^.*-->(?s:.*)", block, re.MULTILINE) for block in text.split("\n\n"))
        text = "\n\n".join(["WEBVTT", *(block[0] for block in blocks if block)])
    with reporting_damage("a subtitle file"):
        # pysubs2's search for tags takes quadratic time in the length of a cue.
        if "[Events]" not in text and max(map(len, text.split("-->"))) > _LONGEST_CUE:
            raise ValueError("a cue is too long")
        cues = pysubs2.SSAFile.from_string(text)
    return sorted((cue for cue in cues if cue.is_text), key=lambda cue: cue.start)
