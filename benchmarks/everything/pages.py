"""What a person does on each page. The clock runs from their last act to the frame that shows the answer."""

import secrets
from pathlib import Path
from typing import Any

from benchmarks.everything.inputs import Query, Search
from benchmarks.everything.meters import restart_clock

_SHOWN = "selector => [...document.querySelectorAll(selector)].some((each) => each.checkVisibility())"
_DRAWING_SIDE = 320
_TYPING_SECONDS = 2  # allowed before the first case only, since later ones gain nothing by it


def kanji(tab: Any, query: Query) -> None:
    _search(tab, "/kanji", "#q", query.text, "#rings .ring-1")


def words(tab: Any, query: Query) -> None:
    _search(tab, "/kanji", "#q", query.text, ".word-card, #notice.error")


def drawing(tab: Any, strokes: list[list[list[float]]]) -> None:
    """All but the last stroke are drawn by their ends, since Playwright moves a mouse slowly."""
    _open(tab, "/kanji")
    pad = tab.locator("#pad").bounding_box()
    scale = pad["width"] / _DRAWING_SIDE
    for stroke in (*((each[0], each[-1]) for each in strokes[:-1]), strokes[-1]):
        for number, (x, y) in enumerate(stroke):
            tab.mouse.move(pad["x"] + x * scale, pad["y"] + y * scale)
            if not number:
                tab.mouse.down()
        with tab.expect_response("**/api/kanji/drawing"):
            restart_clock()
            tab.mouse.up()
    _wait(tab, "#rings .ring-1")


def read(tab: Any, text: str) -> None:
    """A long text is shown a page at a time."""
    _open(tab, "/read")
    tab.fill("#pasted", text)
    _press(tab, "#paste button:not([type=button])", "#text p")


def add_corpus(tab: Any, folder: Path) -> None:
    _open(tab, "/explore")
    tab.click("#open-corpora")
    tab.set_input_files("#upload-files", sorted(folder.iterdir()))
    tab.fill("#upload-name", secrets.token_hex(4))
    restart_clock()
    tab.click("#upload-button")
    tab.wait_for_function("() => document.querySelector('#upload-notice').textContent.includes('Added')")


def chunks(tab: Any, search: Search) -> None:
    _search(tab, f"/explore?corpus={search.corpus}", "#word", search.text, "#chunk-view > *")


def concordance(tab: Any, search: Search) -> None:
    _open(tab, f"/explore?corpus={search.corpus}&word=time")
    _wait(tab, "#lines li")
    tab.fill("#query", search.text)
    with tab.expect_response("**/api/concordance?*"):
        restart_clock()
        tab.keyboard.press("Enter")
    _wait(tab, "#concordance")


def practice(tab: Any, questions: int) -> None:
    _open(tab, "/practice")
    tab.wait_for_load_state("networkidle")
    tab.locator(f"#new-test [name=size][value='{questions}']").dispatch_event("click")
    _press(tab, "#start", "#options button")


def writing(tab: Any, text: str) -> None:
    """This includes the pause that the page waits for, to tell that typing has stopped."""
    _open(tab, "/write")
    with tab.expect_response(lambda answer: answer.url.endswith("/writing") and _carries(answer, text)):
        restart_clock()
        tab.fill("#text", text)
    _wait(tab, "#assessment > *")


def grade_class(tab: Any, sheet: Path) -> None:
    _open(tab, "/write#class")
    restart_clock()
    tab.set_input_files("#class-files", sheet)
    _wait(tab, "#report table")


def _open(tab: Any, address: str) -> None:
    is_first = tab.url == "about:blank"
    tab.goto("about:blank")  # or the page would bring its last text back
    tab.goto(address)
    if is_first:
        tab.wait_for_timeout(1000 * _TYPING_SECONDS)


def _search(tab: Any, address: str, box: str, text: str, answer: str) -> None:
    _open(tab, address)
    tab.fill(box, text)
    restart_clock()
    tab.keyboard.press("Enter")
    _wait(tab, answer)


def _press(tab: Any, button: str, answer: str) -> None:
    tab.focus(button)
    restart_clock()
    tab.keyboard.press("Enter")
    _wait(tab, answer)


def _wait(tab: Any, selector: str) -> None:
    tab.wait_for_function(_SHOWN, arg=selector)


def _carries(answer: Any, text: str) -> bool:
    return answer.request.post_data_json["text"][:20] == text[:20]
