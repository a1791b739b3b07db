"""Long texts in pages, cut where a reader would pause."""

import re

from lexserver.text.japanese.language import is_japanese

# From the best place to cut to the worst. No chunk crosses either of the first two.
_BREAKS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r".*\n\n",
        r".*(?:[.!?][\"'”’)]*\s+(?=[\"'“‘]?[A-Z])|[。｡！？][」』）｣]*+(?=[^。！？]))",
        r".*[、，」]",
        r".*\s",
    )
]
# Japanese says as much in fewer characters, and furigana need room.
_JAPANESE_SHARE = 0.35
# A last page may run over by this much, rather than leave a few lines on a page of their own.
_SLACK = 1.25


def split_pages(text: str, size: int) -> list[str]:
    """Pages of about `size` characters, which add up to the text exactly. Japanese ones are shorter."""
    size = max(round(size * _JAPANESE_SHARE), 2) if is_japanese(text) else size
    pages = []
    start = 0
    while len(text) - start > size * _SLACK:
        cuts = (pattern.match(text, start + size // 2, start + size) for pattern in _BREAKS)
        end = next((cut.end() for cut in cuts if cut), start + size)
        pages.append(text[start:end])
        start = end
    return [*pages, text[start:]]
