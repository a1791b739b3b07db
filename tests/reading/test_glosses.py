import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from playwright.sync_api import expect

from lexserver.reader.layout import lay_out

TEXT = "Mr. Lee came home. The obsequious waiter gave it up. Nora saw an obsequious dog in the house."


@pytest.fixture
def reading(page):
    page.goto("/read")
    page.get_by_label("Paste a text").fill(TEXT)
    page.get_by_role("button", name="Read", exact=True).click()
    expect(gloss_of(page, "obsequious")).to_have_count(2)
    return page


def word(page, text):
    return page.locator(f"#text .term:text-is('{text}')")


def gloss_of(page, text):
    return page.locator(f"#text .term:text-is('{text}') + .gloss")


def p_known(client, item):
    return client.post("/api/predictions", json={"language": "en", "items": [item]}).json["p_known"][0]


def test_highlight_is_for_the_caller(client):
    def known(**options):
        found = client.post("/api/highlight", json={"text": TEXT}, **options).json
        return {one.get("lemma") or one["chunk"]: one["p_known"] for one in found["words"] + found["chunks"]}

    before = known()
    assert before["obsequious"] < 0.5 < before["house"] < 1.001 and before["Nora"] == 1
    for item, knows in (("obsequious", True), ("give up", False)):
        client.post("/api/clicks", json={"item": item, "knows": knows})
    assert known()["give up"] < 0.1 < 0.9 < known()["obsequious"]
    assert known(headers={"X-Forwarded-For": "192.0.2.1"})["obsequious"] < 0.5


def test_coverage_counts_running_words_and_a_chunks_words_as_the_chunk(client):
    answers = [
        {"item": item, "knows": item not in ("give up", "cat")} for item in ("give up", "cat", "it", "the")
    ]
    client.post("/api/answers", json={"language": "en", "answers": answers})
    coverage = client.post("/api/reading", json={"text": "The cat gave it up. The cat!"}).json["coverage"]
    assert (coverage["words"], coverage["known"]) == (7, 3)
    assert {"item": "give up", "uses": 1, "words": 2} in coverage["items"]


@given(st.lists(st.sampled_from(["ab", "😀c", "d-\ne", " ", "\n\n", "\n \n"]), max_size=12))
def test_words_keep_their_letters_wherever_they_are_laid(parts):
    text = " ".join(parts)
    words = [(*found.span(), at) for at, found in enumerate(re.finditer(r"d-\ne|\S+", text))]
    pieces = [piece for paragraph in lay_out(text, [], words) for piece in paragraph]
    laid = [piece["text"][start:end] for piece in pieces for start, end, _ in piece.get("words", ())]
    assert laid == [text[start:end].replace("\n", "") for start, end, _ in words]


def test_the_command_glosses_on_request(cli):
    printed = cli("highlight", "--glosses", stdin=TEXT).stdout
    assert re.search(r"The \{?obsequious\}? ‹[^›]+› ", printed) and "Most useful: obsequious" in printed
    page = html.fromstring(cli("highlight", "--glosses", "--html", stdin=TEXT).stdout)
    assert page.xpath("string(//article/p)") == TEXT and page.xpath("//span/@data-gloss")


def test_a_click_reveals_or_dismisses_and_can_be_undone(reading, client):
    before, share = p_known(client, "house"), reading.locator("#share").text_content()
    with reading.expect_response("**/api/clicks"):
        word(reading, "house").click()
    expect(gloss_of(reading, "house")).to_be_visible()
    expect(reading.locator("#share")).not_to_have_text(share)
    assert p_known(client, "house") < 0.1
    with reading.expect_response("**/api/clicks/undo"):
        reading.get_by_role("button", name="Undo").click()
    expect(gloss_of(reading, "house")).to_have_count(0)
    assert p_known(client, "house") == pytest.approx(before, abs=0.01)

    with reading.expect_response("**/api/clicks"):
        gloss_of(reading, "obsequious").first.click()
    reading.reload()
    expect(word(reading, "obsequious")).to_have_count(2)
    expect(gloss_of(reading, "obsequious")).to_have_count(0)


def test_copying_takes_no_gloss_and_selecting_teaches_nothing(reading, client):
    reading.clock.install()
    word(reading, "house").dblclick()
    reading.clock.run_for(1000)
    expect(gloss_of(reading, "house")).to_have_count(0)
    reading.locator("#text p").select_text()
    assert reading.evaluate("getSelection().toString()").strip() == TEXT


@pytest.mark.parametrize("clicks", [True, False])
def test_passed_words_count_only_on_a_page_with_a_click(reading, clicks):
    sent = []
    reading.on(
        "request", lambda call: call.url.endswith("/passed") and sent.extend(call.post_data_json["items"])
    )
    if clicks:
        word(reading, "house").click()
    reading.wait_for_timeout(2300)
    reading.get_by_role("link", name="Edit").click()
    expect(reading.locator("#shelf li")).to_be_visible()
    assert ("see" in sent) == clicks
    assert not {"house", "obsequious", "Nora"} & set(sent)


def test_the_keyboard_glosses_a_word(reading):
    reading.keyboard.press("l")
    reading.keyboard.press("Space")
    expect(reading.locator(".term:focus + .gloss")).to_be_visible()
    reading.keyboard.press("u")
    expect(reading.locator(".term:focus + .gloss")).to_have_count(0)


def test_a_saved_word_reaches_my_words_with_its_sentence(reading):
    reading.set_viewport_size({"width": 360, "height": 700})
    reading.locator("#helpful").get_by_role("button", name="obsequious").click()
    reading.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(reading.get_by_role("link", name="Saved")).to_be_visible()
    reading.get_by_role("link", name="My words").click()
    expect(reading.locator("#saved .sentence")).to_have_text("The obsequious waiter gave it up.")
    expect(reading.locator("#saved .sentence b")).to_have_text("obsequious")
    assert reading.evaluate("document.documentElement.scrollWidth") == 360


def test_a_word_can_be_saved_with_another_sense(reading):
    reading.locator("#helpful").get_by_role("button", name="obsequious").click()
    sense = reading.locator("#card .sense").last
    sense.get_by_role("button", name="Keep").click()
    shown = sense.inner_text()
    sense.get_by_role("link", name="Saved").click()
    assert reading.locator("#saved p > .muted").inner_text() in shown


def test_the_level_check_fits_the_glosses_to_a_beginner(reading):
    glossed = reading.locator("#text .gloss").count()
    reading.get_by_role("button", name="Check my level").click()
    for number in range(1, 21):
        expect(reading.locator("#placement-count")).to_contain_text(f"{number} of")
        reading.keyboard.press("n")
    reading.get_by_role("button", name="Done").click()
    expect(reading.locator("#text .gloss").nth(glossed)).to_be_visible()
    expect(reading.locator("#guessing")).to_be_hidden()


def test_the_level_check_can_be_skipped_and_glosses_can_be_japanese(reading):
    reading.get_by_role("button", name="Not now").click()
    reading.get_by_label("Glosses").select_option("ja")
    expect(reading.locator("#list .gloss:lang(ja)").first).to_be_visible()
    word(reading, "house").click()
    expect(gloss_of(reading, "house")).to_have_attribute("data-gloss", re.compile("家"))
    expect(reading.locator("#guessing")).to_be_hidden()
